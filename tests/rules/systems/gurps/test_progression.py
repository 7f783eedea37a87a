import pytest

from tests.rules.systems.gurps.cast import dice, sheet, table_of
from tests.rules.table import Table, refused


def with_points(points, **fields):
    table = table_of(a=sheet(**fields))
    table.do("award", character="a", experience=points)
    return table


def aged(age, options=None, **fields):
    table = Table("gurps", **(options or {}))
    table.create("a", sheet(**fields), age=age, veteran=True)
    return table


def test_st_10_to_11_costs_20_and_is_worth_10():
    table = with_points(21)
    table.do("advance", character="a", attribute="st")
    shown = table.sheet("a")
    assert (shown["attributes"]["st"], shown["points"]["total"]) == (11, 10)
    assert shown["experience"] == {"earned": 21, "spent": 20, "available": 1}
    with refused("not_enough"):
        table.do("advance", character="a", attribute="st")


def test_a_skill_rises_for_the_difference_on_its_ladder():
    table = with_points(30)
    assert [table.do("advance", character="a", skill="bow")["cost"] for _ in range(7)] == [0.5, 0.5, 1, 2, 4, 8, 8]
    assert table.sheet("a")["skills"] == {"bow": 13}


def test_an_advantage_costs_its_face_value_less_the_one_it_replaces():
    table = with_points(40, advantages={"luck": 1, "comfortable": 1})
    assert [table.do("advance", character="a", advantage=key)["cost"] for key in ("luck", "wealthy")] == [15, 10]
    assert table.sheet("a")["advantages"] == {"luck": 2, "wealthy": 1}
    with refused("out_of_range"):
        table.do("advance", character="a", advantage="comfortable")


def test_buying_off_costs_what_the_burden_gave():
    enemy = {"kind": "enemy", "name": "Grell", "points": 10}
    table = with_points(26, disadvantages={"greed": 1}, quirks=["Hums"], relations=[enemy])
    assert [table.do("advance", character="a", buy_off=key)["cost"] for key in ("greed", "Hums", "Grell")] == [
        15,
        1,
        10,
    ]
    assert table.sheet("a")["points"]["total"] == 0
    with refused("unknown"):
        table.do("advance", character="a", buy_off="greed")


def test_a_game_session_awards_5_points_at_most_but_an_adventure_sums_several():
    table = table_of(a=sheet())
    table.do("start_adventure", title="Long")
    table.do("start_session")
    table.do("award", character="a", experience=5)
    with refused("out_of_range"):
        table.do("award", character="a", experience=1)
    table.do("end_adventure", awards={"a": 9})
    assert table.sheet("a")["experience"]["earned"] == 14


@pytest.mark.parametrize(("age", "series"), [(48, 0), (49, 1), (69, 1), (70, 2), (89, 2), (90, 4)])
def test_ageing_rolls_come_faster_with_age(age, series):
    table = aged(age, ht=30)
    table.do("pass_time", years=1)
    assert sum(len(draw.faces) for draw in table.draws if draw.purpose == "ageing") == series * 4 * 3


def test_a_birthday_is_rolled_for_once_however_time_is_cut():
    table, rolled = aged(55), []
    for _ in range(4):
        table.do("pass_time", days=100)
        rolled.append(bool(table.draws))
    assert rolled == [False, False, False, True]


def test_a_failed_ageing_roll_costs_1_and_a_17_costs_2():
    table = aged(50, {"medical_tech_level": 5})
    assert table.do("age_up", character="a", dice=dice(ageing=[12, 13, 17, 5]))["lost"] == {"dx": 1, "iq": 2}


def test_an_attribute_aged_to_0_is_death():
    table = aged(60, st=1)
    table.do("age_up", character="a", years=5, dice=dice(ageing=15))
    assert table.sheet("a")["conditions"] == ["dead"]


def test_correcting_an_age_owes_no_rolls():
    table = aged(20)
    table.do("adjust", character="a", changes={"age": 65}, reason="a typo")
    table.do("pass_time", days=1)
    assert table.draws == []
