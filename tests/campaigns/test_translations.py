import gettext

import pytest

from tests import messages

AREAS = [folder.parent for folder in sorted(messages.APP.rglob("locale"))]


@pytest.mark.parametrize("area", AREAS, ids=lambda area: area.name)
def test_every_message_has_its_french_and_is_compiled(area):
    catalog = messages.extracted(area)
    assert messages.untranslated(catalog) == [], "run bin/messages, and translate what it lists"
    assert [message.id for message, _ in catalog.check()] == []
    with messages.po_file(area).with_suffix(".mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    for message in catalog:
        if message.id and not message.pluralizable and not message.context:
            assert compiled.gettext(message.id) == message.string, "run bin/messages"
