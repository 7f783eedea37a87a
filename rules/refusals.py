"""How the rules say no."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Literal

from rules.text import Text

Code = Literal[
    "invalid",
    "forbidden",
    "not_found",
    "stale",
    "key_reused",
    "conflicts",
    "too_large",
    "unknown",
    "exists",
    "over_budget",
    "out_of_range",
    "not_enough",
    "incapacitated",
    "bad_dice",
    "dice_needed",
    "not_now",
]
Budget = tuple[Text, int | Decimal, int | Decimal]  # its label, what is spent, and what is allowed


class Refusal(Exception):
    """A command that cannot be played, with a sentence that says what to change."""

    def __init__(self, code: Code, en: str, fr: str, /, **values: object) -> None:
        super().__init__(code)
        self.code = code
        self.text = Text(en, fr, **values)
        self.fields: dict[str, Text] = {}
        self.facts: dict[str, object] = {}

    def at(self, field: str) -> "Refusal":
        """Name the field at fault, so that a form can show the sentence beside it."""
        self.fields[field] = self.text
        return self

    def stating(self, **facts: object) -> "Refusal":
        """Add what a program needs in order to try again."""
        self.facts.update(facts)
        return self

    def __str__(self) -> str:
        return f"{self.code}: {self.text.render('en')}"


def outside(what: object, low: int, high: int) -> Refusal:
    en, fr = "{what} must be from {low} to {high}.", "{what} : la valeur doit aller de {low} à {high}."
    return Refusal("out_of_range", en, fr, what=what, low=low, high=high)


def over_budget(label: Text, spent: int | Decimal, allowed: int | Decimal) -> Refusal:
    en, fr = "{label}: {spent}, and the limit is {allowed}.", "{label} : {spent}, pour un maximum de {allowed}."
    return Refusal("over_budget", en, fr, label=label, spent=spent, allowed=allowed)


def check_budgets(budgets: Iterable[Budget]) -> None:
    for label, spent, allowed in budgets:
        if spent > allowed:
            raise over_budget(label, spent, allowed).at("sheet")
