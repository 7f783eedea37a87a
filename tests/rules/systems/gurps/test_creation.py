import pytest

from tests.rules.systems.gurps.cast import sheet, table_of
from tests.rules.table import Table, refused


def create(age=None, **fields):
    return Table("gurps").create("a", sheet(**fields), age=age)


def veteran(**fields):
    return table_of(a=sheet(**fields)).sheet("a")


def relation(kind, points, **rest):
    return {"kind": kind, "name": "N", "points": points, **rest}


def test_a_sheet_adds_up_its_points_and_derives_the_rest():
    shown = create(
        dx=13, iq=9, ht=11, advantages={"danger_sense": 1}, disadvantages={"greed": 1},
        skills={"broadsword": 4, "first_aid": 0.5},
    )  # fmt: skip
    assert list(shown["points"].values()) == [30, 15, -15, 0, 4.5, 34.5]
    assert shown["skills"] == {"broadsword": 14, "first_aid": 8}
    assert [shown[field] for field in ("speed", "move", "thrust", "swing", "age")] == [6, 6, "1d-2", "1d", 18]
    assert shown["hit_points"] == {"current": 11, "max": 11}


@pytest.mark.parametrize(("score", "cost"), [(1, -80), (7, -20), (8, -15), (14, 45), (17, 100), (19, 150)])
def test_attributes_cost_what_the_table_says(score, cost):
    assert veteran(st=score)["points"]["attributes"] == cost


@pytest.mark.parametrize(
    ("skill", "levels"),
    [
        ("knife", {0.5: 9, 1: 10, 3: 11, 8: 13, 15: 13, 16: 14, 24: 15}),
        ("law", {0.5: 7, 2: 9, 4: 10, 6: 11}),
        ("surgery", {0.5: 6, 2: 8, 4: 9, 8: 10, 12: 11}),
    ],
)
def test_points_buy_skill_levels_on_the_ladder_of_their_kind(skill, levels):
    assert {points: veteran(skills={skill: points})["skills"][skill] for points in levels} == levels


def test_at_18_a_character_has_36_points_for_skills():
    assert create(age=18, skills={"law": 18, "history": 18})["points"]["skills"] == 36
    assert create(age=19, skills={"law": 20, "history": 18})["points"]["skills"] == 38
    with refused("over_budget"):
        create(age=18, skills={"law": 20, "history": 18})


@pytest.mark.parametrize(
    ("code", "fields"),
    [
        ("over_budget", {"st": 17, "dx": 11}),
        ("over_budget", {"disadvantages": {"greed": 1, "bad_sight": 2, "truthfulness": 1}}),
        ("over_budget", {"quirks": list("abcdef")}),
        ("over_budget", {"relations": [relation("dependent", 50)] * 3}),
        ("over_budget", {"relations": [relation("enemy", 5)] * 3}),
        ("over_budget", {"relations": [relation("enemy", 40, frequency="often")]}),
        ("out_of_range", {"st": 0}),
        ("out_of_range", {"skills": {"law": 0.25}}),
        ("out_of_range", {"advantages": {"luck": 4}}),
        ("out_of_range", {"advantages": {"wealthy": 1}, "disadvantages": {"poor": 1}}),
        ("out_of_range", {"relations": [relation("ally", 151)]}),
        ("unknown", {"advantages": {"greed": 1}}),
        ("unknown", {"skills": {"magic": 1}}),
        ("unknown", {"shield": "tower"}),
    ],
)
def test_a_sheet_past_a_limit_is_refused(code, fields):
    with refused(code):
        create(**fields)


def test_a_single_disadvantage_may_pass_40_points():
    assert create(disadvantages={"weak_will": 6})["points"]["disadvantages"] == -48


@pytest.mark.parametrize(
    ("held", "cost"),
    [
        (relation("dependent", 0), -16),
        (relation("dependent", 25, closeness="loved_one"), -24),
        (relation("dependent", 26, closeness="acquaintance"), -3),
        (relation("ally", 75), 0),
        (relation("ally", 100), 5),
        (relation("ally", 150, special=10, frequency="rarely"), 10),
        (relation("patron", 15, frequency="often"), 30),
        (relation("enemy", 10, frequency="almost_always"), -30),
    ],
)
def test_a_relation_is_priced_by_power_closeness_and_frequency(held, cost):
    assert create(relations=[held])["points"]["total"] == cost


def test_racial_modifiers_are_priced_from_10_and_added_last():
    assert create(racial={"iq": -1})["points"]["total"] == -10
    strong = create(st=12, racial={"st": 3})
    assert (strong["attributes"]["st"], strong["points"]["total"]) == (15, 20 + 30)


@pytest.mark.parametrize(
    ("st", "thrust", "swing"),
    [
        (4, "0", "0"),
        (5, "1d-5", "1d-5"),
        (8, "1d-3", "1d-2"),
        (13, "1d", "2d-1"),
        (20, "2d-1", "3d+2"),
        (21, "2d", "4d-1"),
    ],
)
def test_strength_gives_thrust_and_swing(st, thrust, swing):
    assert [veteran(st=st)[mode] for mode in ("thrust", "swing")] == [thrust, swing]


@pytest.mark.parametrize(("armour", "move"), [(None, 5), ("heavy_leather", 5), ("chainmail", 3), ("plate", 2)])
def test_load_slows_move_and_dodge(armour, move):
    shown = create(armour=armour)
    assert (shown["speed"], shown["move"], shown["dodge"]) == (5, move, move)


def test_strength_gives_lifting_and_jumping():
    shown = create(st=12)
    assert (shown["lifting"], shown["jumping"]["high"]) == ({"one_hand": 36, "two_hands": 144}, 90)


def test_a_fifth_of_the_starting_wealth_is_ready_money():
    assert (create()["money"], create(advantages={"wealthy": 1})["money"]) == (200, 1000)


def test_a_gm_prices_any_other_trait_and_may_withdraw_it():
    row = {"name": "Catlike", "costs": [7], "bonuses": {"stealth": 2}}
    table = table_of({"traits": {"catlike": row}}, a=sheet(advantages={"catlike": 1}, skills={"stealth": 2}))
    assert (table.sheet("a")["points"]["advantages"], table.sheet("a")["skills"]) == (7, {"stealth": 12})
    table.do("set_options", options={"traits": {"catlike": None}})
    assert table.sheet("a")["skills"] == {"stealth": 10}


def test_a_house_weapon_needs_a_known_skill():
    with refused("unknown"):
        Table("gurps", weapons={"whip": {"skill": "whip", "swing": {}}})


def test_adjusting_speaks_in_the_figures_that_the_sheet_shows():
    table = table_of(a=sheet(racial={"st": 2}))
    changes = {"attributes": {"st": 13}, "skills": {"law": 11}, "hit_points": {"current": 4}}
    table.do("adjust", character="a", changes=changes, reason="from paper")
    shown = table.sheet("a")
    assert (shown["attributes"]["st"], shown["skill_points"], shown["hit_points"]["current"]) == (13, {"law": 6}, 4)
