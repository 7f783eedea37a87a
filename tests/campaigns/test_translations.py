import gettext

from tests import messages


def test_every_message_has_its_french_and_is_compiled():
    catalog = messages.extracted()
    assert messages.untranslated(catalog) == [], "run bin/messages, and translate what it lists"
    assert [message.id for message, _ in catalog.check()] == []
    with messages.PO.with_suffix(".mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    for message in catalog:
        if message.id and not message.pluralizable and not message.context:
            assert compiled.gettext(message.id) == message.string, "run bin/messages"
