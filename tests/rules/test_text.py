from decimal import Decimal

import pytest

from rules.text import DAYS, Text


@pytest.mark.parametrize(
    ("count", "en", "fr"),
    [
        (0, "0 days", "0 jour"),
        (1, "1 day", "1 jour"),
        (Decimal("1.5"), "1.5 days", "1,5 jour"),
        (2, "2 days", "2 jours"),
    ],
)
def test_each_language_has_its_own_plural(count, en, fr):
    assert (DAYS(count).render("en"), DAYS(count).render("fr")) == (en, fr)


@pytest.mark.parametrize(("name", "told"), [("Émile", "Le tour d’Émile"), ("Jo", "Le tour de Jo")])
def test_french_elides_before_a_vowel(name, told):
    assert Text("The turn of {name}", "Le tour de {name}", name=name).render("fr") == told


def test_what_a_user_wrote_is_never_a_template():
    assert Text("{a} {b}", "{a} {b}", a="{b} de {b}", b="on").render("fr") == "{b} de {b} on"
    assert Text.join(Text.plain("{0}; x"), None, Text.plain("y")).render("fr") == "{0}; x y"
