from collections import Counter
from fractions import Fraction

import pytest

from tests.rules.systems.sharene.cast import sheet
from tests.rules.table import refused


def somersault(table, roll, **fields):
    return table.do("check", **{"character": "a", "talent": "acrobatics", "dice": {"check": [roll]}, **fields})


@pytest.mark.parametrize(
    ("roll", "quality"), [(1, 1), (7, 1), (8, 2), (14, 2), (15, 3), (35, 3), (36, 4), (65, 4), (66, None)]
)
def test_the_somersault_at_65_has_the_books_row_of_qualities(table, roll, quality):
    result = somersault(table, roll)
    assert (result["chance"], result["quality"], result["success"]) == (65, quality, quality is not None)


def test_the_somersault_in_the_rain_is_at_39(table):
    result = somersault(table, 40, factor=3)
    assert (result["chance"], result["success"]) == (39, False)


@pytest.mark.parametrize(
    ("fields", "chance"),
    [
        ({"factor": 1, "modifier": -1}, 6),
        ({"modifier": -10}, 6),
        ({"factor": 9, "modifier": 4}, 130),
        ({"action": 2}, 52),
        ({"talent": "archery"}, 18),
        ({"talent": None, "characteristic": "dexterity"}, 45),
    ],
)
def test_modifiers_step_along_the_ladder_of_factors(table, fields, chance):
    assert somersault(table, 50, **fields)["chance"] == chance


@pytest.mark.parametrize(("severity", "chance"), [("stun", 65), ("light", 52), ("medium", 39), ("heavy", 26)])
def test_each_wound_level_costs_a_step(table, severity, chance):
    table.do("wound", character="a", severity=severity)
    assert somersault(table, 50)["chance"] == chance


def test_the_base_chance_stops_at_31_and_100_always_fails(table):
    table.create("c", sheet(dexterity=15, talents={"acrobatics": 25}), veteran=True)
    result = somersault(table, 100, character="c", factor=10)
    assert (result["chance"], result["success"]) == (310, False)
    assert somersault(table, 99, character="c", factor=10)["quality"] == 3


@pytest.mark.parametrize(
    ("code", "fields"),
    [
        ("out_of_range", {"factor": 2.5}),
        ("out_of_range", {"action": 3}),
        ("unknown", {"talent": "juggling"}),
        ("invalid", {"characteristic": "strength"}),
        ("invalid", {"talent": None}),
        ("not_enough", {"hero": {"shift": 4}}),
        ("invalid", {"hero": {"resist": 1}}),
        ("invalid", {"hero": {"shift": 1}, "visibility": "gm"}),
    ],
)
def test_a_check_outside_the_rules_is_refused(table, code, fields):
    with refused(code):
        somersault(table, 50, **fields)


def test_an_action_may_need_more_than_an_acceptable_result(table):
    assert [somersault(table, roll, needs=2)["success"] for roll in (14, 15)] == [True, False]


def test_three_hero_points_turn_quality_4_into_quality_1(table):
    assert somersault(table, 60, hero={"shift": 3})["quality"] == 1
    assert table.sheet("a")["hero_points"] == 0


def test_a_hero_point_saves_a_failed_roll_that_the_gm_called(table):
    table.do("call", character="a", talent="acrobatics")
    assert table.do("resolve", character="a", kind="call", hero={"shift": 1}, dice={"check": [100]})["quality"] == 4


def test_the_gm_prices_a_stroke_of_luck(table):
    table.do("luck", character="a", points=2, reason="a hay cart")
    assert table.sheet("a")["hero_points"] == 1
    with refused("not_enough"):
        table.do("luck", character="a", points=2, reason="another")


def test_the_odds_are_those_of_all_hundred_rolls(table):
    counted = Counter(somersault(table, roll, factor=3)["grade"] for roll in range(1, 101))
    odds = table.odds(character="a", talent="acrobatics", factor=3)
    assert odds.grades == {grade: Fraction(count, 100) for grade, count in counted.items()}
    assert odds.success == Fraction(39, 100)


@pytest.mark.parametrize(("own", "other", "winner"), [(5, 5, "a"), (50, 20, "b"), (50, 40, None), (99, 99, None)])
def test_the_better_quality_wins_a_contest(table, own, other, winner):
    dice = {"check": [own], "opposition": [other]}
    assert table.do("contest", character="a", target="b", characteristic="strength", dice=dice)["winner"] == winner


def test_the_gm_may_oppose_another_talent(table):
    dice = {"check": [99], "opposition": [30]}
    assert (
        table.do("contest", character="a", target="b", talent="melee", target_talent="dodge", dice=dice)["winner"]
        == "b"
    )


def test_a_contest_may_be_secret_but_then_spends_nothing(table):
    assert table.system.commands["contest"].may_be_secret
    secret = {"character": "a", "target": "b", "characteristic": "strength", "visibility": "gm"}
    table.do("contest", **secret)
    with refused("invalid"):
        table.do("contest", hero={"shift": 1}, **secret)
