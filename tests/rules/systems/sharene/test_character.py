import pytest

from rules.systems.sharene import SYSTEM
from tests.rules.systems.sharene.cast import sheet
from tests.rules.table import Rehearsal, Table, refused


def test_creation_spends_3000_points_at_most(table):
    assert table.create("c", sheet(strength=15, dexterity=14, talents={"melee": 6}))["hero_points"] == 3
    with refused("over_budget"):
        table.create("d", sheet(strength=15, dexterity=14, talents={"melee": 7}))


def test_the_house_sets_the_budget():
    with refused("over_budget"):
        Table("sharene", creation_points=1499).create("c", sheet())


@pytest.mark.parametrize(
    ("code", "fields"),
    [
        ("out_of_range", {"strength": 4}),
        ("out_of_range", {"strength": 16}),
        ("unknown", {"talents": {"juggling": 1}}),
        ("unknown", {"armour": "mithril"}),
    ],
)
def test_a_sheet_outside_the_rules_is_refused(table, code, fields):
    with refused(code):
        table.create("c", sheet(**fields))


@pytest.mark.parametrize(
    ("score", "speed", "unarmed"),
    [(3, 0, "A"), (4, 1, "A"), (9, 2, "A"), (10, 2, "B"), (13, 3, "B"), (14, 3, "C"), (20, 3, "C")],
)
def test_speed_and_unarmed_class_follow_the_characteristics(table, score, speed, unarmed):
    made = table.create("c", sheet(score, score, score), veteran=True)
    assert (made["speed"], made["unarmed_class"]) == (speed, unarmed)


@pytest.mark.parametrize(
    ("first", "second", "level"),
    [
        ("light", "light", "medium"),
        ("light", "heavy", "incapacitated"),
        ("medium", "stun", "medium"),
        ("heavy", "dead", "dead"),
    ],
)
def test_a_second_wound_gives_a_step_more_than_the_worse(table, first, second, level):
    for severity in (first, second):
        table.do("wound", character="a", severity=severity)
    assert table.sheet("a")["wound_level"] == level


def test_healing_goes_from_light_straight_to_none_and_stops_there(table):
    table.do("wound", character="a", severity="light")
    table.do("heal", character="a", levels=3)
    assert (table.sheet("a")["wound_level"], table.sheet("a")["conditions"]) == ("none", [])


def test_each_week_of_rest_after_the_wound_heals_a_level(table):
    table.do("rest", character="a", days=6)
    table.do("wound", character="a", severity="heavy")
    table.do("rest", character="a", days=6)
    assert table.sheet("a")["wound_level"] == "heavy"
    table.do("pass_time", days=8)
    assert table.sheet("a")["wound_level"] == "light"


def test_level_11_costs_330_and_a_characteristic_of_10_costs_1500(table):
    table.do("award", character="a", experience=1900)
    assert table.do("advance", character="a", talent="melee") == {"level": 11, "cost": 330}
    assert table.do("advance", character="a", characteristic="dexterity") == {"level": 10, "cost": 1500}
    after = table.sheet("a")
    assert after["experience"] == {"earned": 1900, "spent": 1830, "available": 70}
    assert (after["talents"]["melee"], after["base_chances"]["acrobatics"]) == (11, 14)
    with refused("not_enough"):
        table.do("advance", character="a", talent="archery")


def test_an_adventures_award_buys_a_new_talent_for_100(table):
    table.do("start_adventure", title="The ford")
    table.do("end_adventure", awards={"a": 100})
    assert table.do("advance", character="a", talent="archery") == {"level": 1, "cost": 100}


def test_a_characteristic_stops_at_15(table):
    table.create("c", sheet(strength=15))
    table.do("award", character="c", experience=9000)
    with refused("out_of_range"):
        table.do("advance", character="c", characteristic="strength")


def test_a_sheet_outlives_the_house_talent_on_it():
    table = Table("sharene", talents={"runes": {"characteristic": "intelligence"}})
    assert table.create("c", sheet(talents={"runes": 2}))["base_chances"] == {"runes": 10}
    table.do("set_options", options={"talents": {"runes": None}})
    assert (table.sheet("c")["talents"], table.sheet("c")["base_chances"]) == ({"runes": 2}, {})


def test_the_demo_is_a_short_campaign():
    stage = Rehearsal(SYSTEM)
    SYSTEM.demo(stage)
    assert 100 <= stage.table.place <= 200
