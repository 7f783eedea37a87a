import datetime
from decimal import Decimal
from typing import Annotated, Any, Literal

import pytest
from msgspec import Struct

from rules.envelope import read_request
from rules.fields import ask
from rules.systems import system_for
from rules.validation import parse
from tests.rules.table import refused


class Part(Struct):
    size: Annotated[int, ask("Size", "Taille", 1, 6)]


class Form(Struct):
    name: Annotated[str, ask("Name", "Nom", 1, 5)] = "x"
    weight: Annotated[Decimal, ask("Weight", "Poids", 0, 10)] = Decimal(0)
    count: int = 0
    sure: bool = False
    day: datetime.date | None = None
    side: Literal[2, 3] = 2
    parts: tuple[Part, ...] = ()
    scores: Annotated[dict[str, int], ask("Scores", "Scores", 0, 3)] = {}
    who: Literal["all"] | tuple[int, ...] = "all"
    loose: Any = None


def nested(depth):
    return [nested(depth - 1)] if depth else 1


def test_good_data_becomes_a_struct_with_exact_numbers():
    form = parse({"weight": 0.1, "day": "2024-02-29", "parts": [{"size": 6}], "who": [1]}, Form)
    assert form == Form(weight=Decimal("0.1"), day=datetime.date(2024, 2, 29), parts=(Part(6),), who=(1,))


@pytest.mark.parametrize(
    ("data", "path", "fault"),
    [
        ([], "body", "must be an object"),
        ({"colour": 1}, "colour", "is not a known field"),
        ({"name": None}, "name", "must be a text"),
        ({"name": "  "}, "name", "must not be empty"),
        ({"name": "sixsix"}, "name", "is longer than 5 characters"),
        ({"name": "a\x00"}, "name", "contains a control character"),
        ({"name": "\ud800"}, "name", "contains a control character"),
        ({"weight": "1"}, "weight", "must be a number"),
        ({"weight": float("nan")}, "weight", "must be from 0 to 10"),
        ({"weight": Decimal("1e999999")}, "weight", "must be from 0 to 10"),
        ({"weight": Decimal("0.0001")}, "weight", "has more than 3 decimals"),
        ({"count": True}, "count", "must be a whole number"),
        ({"count": 1.5}, "count", "must be a whole number"),
        ({"count": 10**10}, "count", "must be from -1000000000 to 1000000000"),
        ({"sure": 1}, "sure", "must be true or false"),
        ({"day": "2023-02-29"}, "day", "must be a date, as in 2026-03-21"),
        ({"day": "20230228"}, "day", "must be a date, as in 2026-03-21"),
        ({"side": 4}, "side", "must be one of: 2, 3"),
        ({"parts": [{}]}, "parts.0.size", "is required"),
        ({"parts": [{"size": 1}] * 201}, "parts", "has more than 200 items"),
        ({"scores": {"a": 4}}, "scores.a", "must be from 0 to 3"),
        ({"scores": {"": 1}}, "scores.", "must not be empty"),
        ({"who": "some"}, "who", "has none of the forms allowed"),
        ({"loose": nested(20)}, "loose" + ".0" * 8, "is nested too deeply"),
    ],
)
def test_a_fault_is_named_where_it_lies(data, path, fault):
    with refused("invalid") as caught:
        parse(data, Form)
    assert {at: text.render("en") for at, text in caught.value.fields.items()} == {path: fault}


def test_every_fault_is_reported_at_once_up_to_twenty():
    with refused("invalid") as caught:
        parse({"name": "", "sure": 1}, Form)
    assert caught.value.text.render("fr") == "name ne doit pas être vide ; sure doit être vrai ou faux."
    with refused("invalid") as caught:
        parse({f"stray{number}": 1 for number in range(100)}, Form)
    assert len(caught.value.fields) == 20


def test_the_envelope_is_taken_off_a_command():
    data = {"type": "roll", "expression": "d6", "note": "For luck", "faces": "4"}
    command, envelope = read_request(data, system_for("freeform").commands)
    assert (command.expression, envelope.note, envelope.faces) == ("d6", "For luck", "4")


@pytest.mark.parametrize("data", [None, {}, {"type": ["roll"]}, {"type": "attack"}])
def test_a_request_needs_a_type_that_the_game_has(data):
    with refused("invalid"):
        read_request(data, system_for("freeform").commands)
