import pytest

from rules.systems.simulacres import SYSTEM
from tests.rules.systems.simulacres.cast import sheet
from tests.rules.table import Rehearsal, refused


def left(table):
    return [table.sheet("alfred")[pool]["current"] for pool in ("hit_points", "courage", "stability")]


def test_one_of_each_score_from_6_to_14_spends_the_90_points(table):
    scores = dict(zip(sheet()["characteristics"], range(6, 15), strict=True))
    made = table.create("ladder", sheet(scores))
    assert [made[pool]["max"] for pool in ("hit_points", "courage", "stability")] == [7, 8, 9]


@pytest.mark.parametrize(("endurance", "most"), [(4, 7), (8, 7), (9, 8), (11, 8), (12, 9), (14, 9), (15, 10), (20, 10)])
def test_a_pool_follows_its_characteristic(table, endurance, most):
    assert table.create("c", sheet({"endurance": endurance}), veteran=True)["hit_points"]["max"] == most


@pytest.mark.parametrize(
    ("code", "fields"),
    [
        ("over_budget", {"scores": {"will": 11}}),
        ("out_of_range", {"scores": {"will": 5}}),
        ("out_of_range", {"scores": {"will": 15, "wisdom": 6, "empathy": 6}}),
        ("out_of_range", {"talents": {"sword": 7}}),
        ("over_budget", {"energies": {"power": 2, "magic": 2}}),
        ("out_of_range", {"realms": {"void": 0}}),
        ("out_of_range", {"realms": {"human": 1}}),
        ("out_of_range", {"realms": {"human": 2, "plant": -1, "animal": -1}}),
        ("out_of_range", {"realms": {"human": 2, "mineral": 2, "plant": -2, "animal": -2}}),
        ("unknown", {"armour": "mithril"}),
    ],
)
def test_a_sheet_outside_the_rules_is_refused(table, code, fields):
    with refused(code):
        table.create("c", sheet(**fields))


@pytest.mark.parametrize("second", [1, 2])
def test_realms_trade_in_equal_pairs(table, second):
    realms = {"human": 1, "plant": -1, "animal": second, "mineral": -second}
    assert table.create("c", sheet(realms=realms))["realms"] == {"void": -2, "mechanical": 0, **realms}


def test_the_dead_are_past_healing(table):
    table.do("wound", character="alfred", hit_points=8, courage=8)
    assert table.sheet("alfred")["conditions"] == ["dead"]
    with refused("incapacitated"):
        table.do("heal", character="alfred", hit_points=1)


def test_healing_stops_at_the_maximum(table):
    table.do("wound", character="alfred", hit_points=2, stability=3)
    table.do("heal", character="alfred", hit_points=5, stability=1)
    assert left(table) == [8, 8, 6]


def test_rest_gives_courage_by_the_hour_life_by_the_day_and_stability_by_the_calm_week(table):
    table.do("wound", character="alfred", hit_points=5, courage=5, stability=5)
    table.do("rest", character="alfred", hours=3)
    assert left(table) == [3, 6, 3]
    table.do("rest", character="alfred", hours=21)
    assert left(table) == [4, 8, 3]
    table.do("rest", character="alfred", days=7, calm=False)
    assert left(table) == [8, 8, 3]
    table.do("pass_time", days=14)
    assert left(table) == [8, 8, 5]


@pytest.mark.parametrize(
    ("bought", "steps"),
    [
        ({"talent": "surgery"}, [(-2, 1), (0, 3), (1, 5), (2, 20), (3, 40), (4, 40), (5, 40), (6, 40)]),
        ({"energy": "power"}, [(1, 5), (2, 10), (3, 20), (4, 20), (5, 20)]),
        ({"energy": "dreams"}, [(1, 5), (2, 10), (3, 20), (4, 20), (5, 20), (6, 20)]),
        ({"characteristic": "dexterity"}, [(15, 20), (16, 20)]),
    ],
)
def test_each_step_has_its_price_up_to_a_ceiling(table, bought, steps):
    table.do("set_options", options={"talents": {"surgery": {"untrained": -4}}})
    table.do("award", character="carelian", experience=500)
    assert [tuple(table.do("advance", character="carelian", **bought).values()) for _ in steps] == steps
    assert table.sheet("carelian")["experience"]["spent"] == sum(cost for _, cost in steps)
    with refused("out_of_range"):
        table.do("advance", character="carelian", **bought)


def test_an_adventures_points_buy_only_what_they_cover(table):
    table.do("start_adventure", title="The clocks")
    table.do("end_adventure", awards={"alfred": 3})
    table.do("advance", character="alfred", talent="acrobatics")
    assert table.sheet("alfred")["talents"]["acrobatics"] == 0
    with refused("not_enough"):
        table.do("advance", character="alfred", talent="acrobatics")


def test_the_demo_is_a_short_campaign():
    stage = Rehearsal(SYSTEM)
    SYSTEM.demo(stage)
    assert 100 <= stage.table.place <= 200
