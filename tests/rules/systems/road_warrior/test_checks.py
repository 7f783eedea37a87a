from fractions import Fraction

import pytest

from tests.rules.systems.road_warrior.cast import sheet
from tests.rules.table import refused


@pytest.mark.parametrize(
    ("die", "difficulty", "grade"), [(12, 15, "success"), (11, 15, "failure"), (20, 30, "critical"), (1, 0, "fumble")]
)
def test_a_check_must_reach_its_difficulty_unless_the_die_is_20_or_1(table, die, difficulty, grade):
    result = table.do("check", character="jack", skill="driving", difficulty=difficulty, dice={"check": [die]})
    assert (result["total"], result["grade"]) == (die + 3, grade)
    assert result["success"] == (grade in ("success", "critical"))


@pytest.mark.parametrize("fields", [{}, {"skill": "driving", "ability": "strength"}])
def test_a_check_is_of_one_skill_or_one_ability(table, fields):
    with refused("invalid"):
        table.do("check", character="jack", **fields)


@pytest.mark.parametrize(("level", "bonus"), [(1, 0), (2, 1), (5, 2)])
def test_reputation_adds_one_to_charisma_every_two_levels(table, level, bonus):
    table.create("c", sheet(feats=["reputation"], level=level), veteran=True)
    tests = ({"ability": "charisma"}, {"skill": "barter"}, {"ability": "strength"})
    totals = [table.do("check", character="c", dice={"check": [10]}, **test)["total"] for test in tests]
    assert totals == [10 + bonus, 10 + bonus, 10]


@pytest.mark.parametrize("difficulty", [0, 15, 40])
def test_odds_match_a_count_of_the_twenty_faces(table, difficulty):
    wins = sum(die == 20 or (die > 1 and die + 3 - 2 >= difficulty) for die in range(1, 21))
    odds = table.odds(character="jack", ability="strength", modifier=-2, difficulty=difficulty)
    assert (odds.success, odds.grades["critical"]) == (Fraction(wins, 20), Fraction(1, 20))


@pytest.mark.parametrize(
    ("ours", "theirs", "winner"), [(10, 12, "jack"), (10, 13, None), (10, 14, "bea"), (19, 20, "bea"), (1, 2, "bea")]
)
def test_a_contest_goes_to_the_higher_total_after_criticals(table, ours, theirs, winner):
    dice = {"check": [ours], "opposition": [theirs]}
    result = table.do("contest", character="jack", target="bea", ability="strength", dice=dice)
    assert (result["winner"], result["success"]) == (winner, winner == "jack")


def test_a_contest_with_the_helpless_is_told_without_their_total(table):
    table.do("wound", character="bea", damage=9)
    table.do("contest", character="jack", target="bea", ability="strength", dice={"check": [10]})
    assert table.sentences[-1] == "Jack takes on Bea (Strength), 13 unopposed: Jack wins."
