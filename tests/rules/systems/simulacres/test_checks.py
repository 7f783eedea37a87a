from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tests.rules.systems.simulacres.cast import sheet
from tests.rules.table import refused


def check(table, faces, extra=None, **fields):
    return table.do("check", **{"character": "alfred", "dice": {"check": faces, **(extra or {})}, **fields})


def test_rolling_the_target_exactly_succeeds_with_no_margin(table):
    just, missed = (check(table, [die, 6], characteristic="will", modifier=2) for die in (6, 7))
    assert (just["success"], just["margin"], just["failure_margin"]) == (True, 0, None)
    assert (missed["success"], missed["margin"], missed["failure_margin"]) == (False, -1, 1)


def test_a_tracker_at_3_is_critical_up_to_5_and_adds_four_dice(table):
    result = check(table, [2, 3], {"critical": [1, 2, 3, 4]}, characteristic="observation", talent="tracking")
    assert (result["target"], result["critical"], result["margin"]) == (13, True, 18)
    assert not check(table, [3, 3], talent="tracking")["critical"]


def test_a_negative_talent_is_still_critical_on_a_double_one(table):
    assert check(table, [1, 1], {"critical": [5]}, talent="acrobatics")["margin"] == 11


def test_only_a_success_can_be_critical(table):
    table.create("feeble", sheet({"will": 4}), veteran=True)
    assert check(table, [1, 1], character="feeble", characteristic="will", modifier=-4)["grade"] == "failure"


@pytest.mark.parametrize(("character", "die", "failure_margin"), [("alfred", 7, 21), ("carelian", 1, -1)])
def test_a_fumble_adds_a_die_less_the_talent_and_never_succeeds(table, character, die, failure_margin):
    result = check(
        table, [10, 10], {"fumble": [die]}, character=character, characteristic="dexterity", talent="acrobatics"
    )
    assert (result["fumble"], result["success"], result["failure_margin"]) == (True, False, failure_margin)


def test_a_20_fumbles_even_under_the_target(table):
    assert check(table, [10, 10], {"fumble": [1]}, character="carelian", talent="acrobatics", modifier=4)["fumble"]


def test_a_talent_off_the_sheet_is_0_unless_the_house_says_otherwise(table):
    assert check(table, [5, 5], characteristic="intellect", talent="surgery")["target"] == 10
    table.do("set_options", options={"talents": {"surgery": {"untrained": -4}}})
    assert check(table, [5, 5], characteristic="intellect", talent="surgery")["target"] == 6
    with refused("invalid"):
        check(table, [5, 5], talent="surgery")


def test_a_realm_adds_to_the_target(table):
    assert check(table, [5, 5], characteristic="will", realm="void")["target"] == 8


@pytest.mark.parametrize("pay", ["courage", "stability"])
def test_energy_raises_the_target_and_is_paid_point_for_point(table, pay):
    energy = {"kind": "precision", "points": 2, "pay": pay}
    assert check(table, [5, 5], characteristic="will", energy=energy)["target"] == 12
    assert table.sheet("alfred")[pay] == {"current": 6, "max": 8}


@pytest.mark.parametrize(
    ("code", "points", "visibility"), [("out_of_range", 3, "table"), ("not_enough", 2, "table"), ("invalid", 1, "gm")]
)
def test_energy_needs_the_score_the_points_and_an_open_roll(table, code, points, visibility):
    table.do("wound", character="alfred", courage=7)
    with refused(code):
        check(
            table, [5, 5], characteristic="will", energy={"kind": "precision", "points": points}, visibility=visibility
        )


def test_the_odds_are_those_of_all_hundred_throws(table):
    throws = product(range(1, 11), repeat=2)
    counted = Counter(check(table, faces, talent="tracking", draw_rest=True)["grade"] for faces in throws)
    odds = table.odds(character="alfred", talent="tracking")
    assert odds.grades == {grade: Fraction(count, 100) for grade, count in counted.items()}
    assert odds.success == Fraction(72, 100)


@pytest.mark.parametrize(
    ("own", "other", "winner", "margin"),
    [([3, 3], [6, 6], "alfred", 2), ([9, 9], [7, 7], "axel", 0), ([3, 3], [5, 5], None, 0), ([6, 6], [9, 9], None, 0)],
)
def test_the_better_success_wins_a_contest(table, own, other, winner, margin):
    dice = {"check": own, "opposition": other}
    result = table.do("contest", character="alfred", target="axel", characteristic="strength", dice=dice)
    assert (result["winner"], result["margin"]) == (winner, margin)


def test_a_contest_may_be_secret_but_then_spends_nothing(table):
    assert table.system.commands["contest"].may_be_secret
    secret = {"character": "alfred", "target": "axel", "characteristic": "strength", "visibility": "gm"}
    table.do("contest", **secret)
    with refused("invalid"):
        table.do("contest", energy={"kind": "precision"}, **secret)
