from decimal import Decimal

import pytest

from rules.systems.syrege.tables import ARMOUR, SKILLS, WEAPONS
from tests.rules.systems.syrege.cast import battlefield, has, owed, sheet, young_jo
from tests.rules.table import Table, refused


def test_a_new_character_has_derived_values_and_keeps_unspent_points():
    has(
        young_jo().sheet("jo"),
        hit_points={"current": 6, "max": 6},
        fatigue={"current": 8, "max": 8},
        reflexes=6,
        hero_points=3,
        skill_points=22,
        characteristic_points=0,
        renown=1,
        conditions=[],
    )


@pytest.mark.parametrize(
    ("handed_in", "code"),
    [
        (sheet("adolescent", (3, 3, 3, 3, 2)), "over_budget"),
        (sheet("adolescent", (1, 6, 2, 2, 2)), "out_of_range"),
        (sheet("adolescent", (3, 3, 3, 2, 2), {"courage": 5}), "out_of_range"),
        (sheet("adult", (1, 6, 3, 3, 3), {"courage": 3}), "out_of_range"),
        (sheet(scores=(0, 3, 3, 3, 3)), "out_of_range"),
        (sheet(skills={"law": 6, "memory": 6, "courage": 6, "stealth": 2}), "over_budget"),
        (sheet(skills={"juggling": 1}), "unknown"),
        (sheet(armour="barrel"), "unknown"),
    ],
)
def test_creation_has_budgets_and_limits(handed_in, code):
    with refused(code):
        Table("syrege").create("a", handed_in)


def test_the_limping_man_has_a_renown_of_five():
    made = Table("syrege").create("a", sheet(skills={"law": 5}, beauty={"bearing": -1, "voice": 1, "body": -2}))
    assert made["renown"] == 5


def test_a_veteran_has_no_limits_and_no_points_left():
    made = Table("syrege").create("a", sheet(scores=(8, 7, 6, 5, 1), skills={"tinkering": 6}), veteran=True)
    has(made, renown=5 + 5 + 2 + 1 + 2, skill_points=0, characteristic_points=0)


@pytest.mark.parametrize(("strength", "bonus"), list(enumerate(["-0.5", "0", "0", "0.5", "1", "1", "1.5", "2", "2"])))
def test_strength_sets_the_damage_bonus(strength, bonus):
    assert Table("syrege").create("a", sheet(skills={"strength": strength}), veteran=True)["damage_bonus"] == Decimal(
        bonus
    )


def test_ordinary_people_have_fewer_points():
    made = Table("syrege", ordinary_people=True).create("a", sheet(scores=(2, 2, 2, 2, 2)))
    has(made, characteristic_points=1, skill_points=32)


def test_skill_points_can_follow_the_length_of_the_list():
    table = Table("syrege", scale_skill_points=True, dropped_skills=["magic", "computing", "piloting"])
    made = table.create("a", sheet())
    assert made["skill_points"] == 65 * 37 // 40
    assert "magic" not in made["skills"]


def test_paid_beauty_costs_a_point_for_four_and_ugliness_gives_one_back():
    table = Table("syrege", paid_beauty=True)
    with refused("over_budget"):
        table.create("a", sheet(beauty={"face": 2, "body": 2}))
    assert table.create("b", sheet(beauty={"face": -2, "body": -2}))["characteristic_points"] == 1


def test_an_elder_has_one_psychosis_of_level_three_or_six_of_level_one():
    table, scores = Table("syrege", psychoses=True), (3, 3, 3, 2, 2)
    assert table.create("a", sheet("elder", scores, psychoses={"heights": 3}))["psychosis_points"] == 0
    assert table.create("b", sheet("elder", scores, psychoses=dict.fromkeys("uvwxyz", 1)))["pending"] == []
    with refused("over_budget"):
        table.create("c", sheet("elder", scores, psychoses={"heights": 3, "dark": 1}))


def test_a_specialty_is_owed_from_level_four_and_chosen_once():
    table = young_jo()
    assert owed(table) == ["specialty"]
    table.do("allocate", character="jo", specialties={"driving": "rally cars"})
    assert owed(table) == []
    with refused("exists"):
        table.do("allocate", character="jo", specialties={"driving": "lorries"})


def test_all_that_is_carried_weighs_once_on_combat_reflexes():
    table = battlefield(armour="chain_mail")
    table.do("acquire", character="jo", item="short_sword")
    table.do("acquire", character="jo", item="dagger", count=2)
    has(table.sheet("jo"), encumbrance=Decimal("2.2"), combat_reflexes=Decimal("3.8"))


def test_the_catalogues_are_whole():
    assert (len(SKILLS), len(WEAPONS), len(ARMOUR)) == (40, 54, 13)


def test_a_withdrawn_house_row_leaves_a_sheet_that_still_plays():
    table = battlefield(weapons={"laser": {"kind": "firearm", "factor": 9}})
    table.do("equip", character="jo", weapon="laser")
    has(table.do("attack", character="jo", target="a", dice={"attack": [2, 2, 2]}), damage=9)
    table.do("set_options", options={"weapons": {"laser": None}})
    assert table.sheet("jo")["weapon_factor"] == 0
    has(table.do("attack", character="jo", target="b"), ranged=False)


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"age_thresholds": {"young": 30}}, "out_of_range"),
        ({"dropped_skills": ["agility"]}, "invalid"),
        ({"weapons": {"net": {"factor": 0, "skill": "fishing"}}}, "unknown"),
    ],
)
def test_options_may_not_contradict_each_other(options, code):
    with refused(code):
        Table("syrege", **options)
