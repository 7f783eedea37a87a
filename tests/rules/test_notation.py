import re
from decimal import Decimal
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice import RecordedDice
from rules.notation import as_decimal, parse, prepare
from rules.notation.limits import MOST_REPEATS
from rules.refusals import Refusal
from rules.scene import Scene
from tests.rules.table import Table, refused


def seated():
    table = Table("freeform")
    table.create("ann", {"stats": {"strength": 3, "zero": 0, "Sang-froid": 2, "age": 9}, "tracks": {"hp": 12}}, age=30)
    table.do("wound", character="ann", track="hp", amount=5)
    return table


@pytest.fixture
def table():
    return seated()


def total(table, expression, faces=()):
    return table.do("roll", character="ann", expression=expression, dice={"roll": list(faces)})["total"]


@pytest.mark.parametrize(
    ("expression", "faces", "expected"),
    [
        ("2d6+3", [2, 5], 10),
        ("3d", [1, 2, 6], 9),
        ("2d+1", [2, 5], 8),
        ("d%", [100], 100),
        ("4dF", [1, 2, 3, 3], 1),
        ("4d6kh3", [1, 4, 6, 3], 13),
        ("4D6DL1", [1, 4, 6, 3], 13),
        ("2d20kl", [4, 17], 4),
        ("3d6dh1", [6, 1, 2], 3),
        ("2d6kh5", [6, 1], 7),
        ("2d6dl5", [6, 1], 0),
        ("d4 - d20", [4, 17], -13),
        ("2d6!", [6, 2, 6, 1], 15),
        ("d10!>=9", [9, 10, 3], 22),
        ("d6!-1", [5], 4),
        ("2d6!kh1", [6, 2, 3], 6),
        ("2d6!!kh1", [6, 2, 3], 9),
        ("2d6ro1", [1, 4, 1], 5),
        ("2d6rr<=2", [1, 4, 2, 3], 7),
        ("5d10>=8", [8, 7, 10, 1, 2], 2),
        ("3d6<=2", [1, 2, 3], 2),
        ("4d10>=6cf1", [6, 7, 1, 2], 1),
        ("2d6!cs>=5", [6, 1, 5], 2),
        ("3dF=-1", [1, 1, 3], 2),
        ("2+3*4", [], 14),
        ("-(2+3)*4", [], -20),
        ("10-3-2", [], 5),
        ("d6/3*3", [1], 1),
        ("0.1+0.2", [], Decimal("0.3")),
        ("2/3", [], Decimal("0.667")),
        ("floor(d6/2)+ceil(1/3)+round(5/2)", [5], 6),
        ("max(d8!, d6!)", [3, 6, 2], 8),
        ("2d20kh1 + @strength", [4, 17], 20),
        ("(@strength-1)d6", [1, 2], 3),
        ("(@zero-1)d6", [], 0),
    ],
)
def test_an_expression_reads_its_faces_in_order(table, expression, faces, expected):
    assert total(table, expression, faces) == expected


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        *[("STRENGTH", 3), ("stats.strength", 3), ("sang_froid", 2), ("money", 0), ("experience.earned", 0)],
        *[("hp", 7), ("hp.max", 12), ("tracks.hp.current", 7), ("age", 30), ("stats.age", 9)],
    ],
)
def test_a_stat_is_any_number_on_the_sheet(table, name, expected):
    assert total(table, f"@{name}") == expected


@pytest.mark.parametrize("name", ["luck", "name", "retired", "stats", "strength.max"])
def test_anything_else_after_an_at_sign_is_unknown(table, name):
    with refused("unknown"):
        table.do("roll", character="ann", expression=f"d6+@{name}")


@pytest.mark.parametrize(
    ("expression", "advice"),
    [
        ("4d6k3", "kh3 or kl3"),
        ("4d6d1", "dh1 or dl1"),
        ("2d6r", "ro1 to reroll once, or rr1"),
        ("2d6r<=2", "ro<=2"),
        ("5d10>7", ">=7 or >=8"),
        ("5d10!>7", ">=7 or >=8"),
        ("5d10<3", "<=3 or <=2"),
        ("10000000d6", "at most 100 dice"),
        ("60d6+60d6", "at most 100 dice"),
        ("d1001", "1 to 1000 sides"),
        ("d0", "1 to 1000 sides"),
        ("(" * 11 + "1" + ")" * 11, "10 deep"),
        ("1+" * 100 + "1", "200 characters"),
        ("d1!", "every face"),
        ("d6rr<=6", "every face"),
        ("d6+6/d6", "divisor"),
        ("d6+6/(d1)", "divisor"),
        ("d6/(2-2)", "zero"),
        ("(d4)d6", "number of dice"),
        ("1.5d6", "number of dice"),
        ("d1000*d1000*d1000*d2", "beyond"),
        ("d6+@strength", "needs a character"),
        ("2d6+", "stops short"),
        ("2d6 fire", "fire"),
    ],
)
def test_a_refusal_says_what_to_write_and_comes_before_any_die(table, expression, advice):
    with refused("invalid") as caught:
        table.do("roll", expression=expression)
    assert advice in str(caught.value)
    assert "expression" in caught.value.fields


@pytest.mark.parametrize(("expression", "expected"), [("d6!", 6 * (MOST_REPEATS + 1)), ("d6rr6", 6)])
def test_explosions_and_rerolls_stop_at_a_cap(table, expression, expected):
    assert total(table, expression, [6] * (MOST_REPEATS + 1)) == expected


def test_the_audit_gives_the_working(table):
    total(table, "4d6kh3 + @strength", [1, 4, 6, 3])
    assert table.steps == [
        "@strength is 3.",
        "4d6kh3 shows 1, 4, 6, 3.",
        "Kept: 6, 4, 3.",
        "The dice add up to 13.",
        "13 + 3 = 16.",
    ]
    assert table.sentences[-1] == "Ann rolls 4d6kh3 + @strength: 16."


def test_a_roll_is_judged_again_from_its_recorded_faces(table):
    expression = "20d4!+d6ro1+10d4rr1"
    rolled = table.do("roll", expression=expression)["total"]
    scene = Scene(table.system, table.states.get, RecordedDice(table.draws), 1)
    assert prepare(expression).roll(scene, "roll", None) == rolled


def test_an_expression_is_parsed_once():
    assert parse("3d8+1") is parse("3d8+1")


def test_every_example_in_the_manual_rolls(table):
    page = (Path(__file__).parents[2] / "docs/dice-notation.md").read_text(encoding="utf-8")
    rows = page.partition("## Notation")[2].partition("\n## ")[0]
    examples = re.findall(r"^\| `([^`]+)`", rows, re.MULTILINE)
    assert len(examples) > 10
    for example in examples:
        assert "total" in table.do("roll", character="ann", expression=example)


PIECES = [*"d%f+-*/(),!<>=@. {}", "d6", "kh", "dl", "k", "r", "ro", "rr", "cs", "cf", ">=", "<=", "floor(", "max("]
STATS = st.sampled_from(["@strength", "@zero", "@hp.max", "@luck"])
SOUP = st.lists(st.sampled_from(PIECES) | STATS | st.integers(0, 1200).map(str), max_size=12).map("".join)
POOLS = st.tuples(
    *(
        st.sampled_from(part)
        for part in (
            ["", "0", "3", "40"],
            ["d", "d2", "dF", "d%"],
            ["", "ro1", "rr<=1"],
            ["", "!", "!!", "!<=1", "!!<=0"],
            ["", "kh2", "kl1", "dh2", "dl1"],
            ["", "cs>=2", "cs=1cf2"],
        )
    )
).map("".join)
WELL_FORMED = st.recursive(
    POOLS | st.integers(0, 9).map(str),
    lambda inner: st.builds(
        str.format, st.sampled_from(["{}+{}", "{}-{}", "{}*(-{})", "({})/{}", "min({},round({}/2))"]), inner, inner
    ),
    max_leaves=5,
)
FUZZED = seated()


@settings(max_examples=400, deadline=None)
@given(st.text(max_size=30) | SOUP | WELL_FORMED)
def test_any_text_gives_a_result_or_a_clear_refusal(expression):
    try:
        rolled = FUZZED.do("roll", character="ann", expression=expression)
    except Refusal as refusal:
        code, sentences = refusal.code, [refusal.text.render(language) for language in ("en", "fr")]
    else:
        assert isinstance(rolled["total"], int | Decimal)
        return
    assert code in ("invalid", "unknown")
    assert all(sentences)


@settings(max_examples=200, deadline=None)
@given(WELL_FORMED)
def test_no_roll_falls_outside_its_bounds(expression):
    try:
        formula = prepare(expression)
    except Refusal:
        return
    rolled = FUZZED.do("roll", expression=expression)["total"]
    assert as_decimal(formula.lowest) <= rolled <= as_decimal(formula.highest)
