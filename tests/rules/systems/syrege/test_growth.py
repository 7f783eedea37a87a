from decimal import Decimal

import pytest

from tests.rules.systems.syrege.cast import has, owed, sheet, young_jo
from tests.rules.table import Table, refused


def adventure(table, award=0):
    table.do("start_adventure", title="Another")
    table.do("end_adventure", awards={"jo": award})


def test_the_end_of_jos_adventure():
    table = Table("syrege")
    table.create("jo", sheet(skills={"shooting": 3, "persuasion": 2}))
    for skill, crosses in (("shooting", 4), ("driving", 6), ("persuasion", 1)):
        table.do("award", character="jo", skill=skill, crosses=crosses)
    adventure(table, 3)
    has(
        table.sheet("jo"),
        skills={"shooting": 4, "driving": 1, "persuasion": 2},
        crosses={"shooting": 0, "driving": 0, "persuasion": 1},
    )
    assert owed(table) == ["specialty"]
    table.do("advance", character="jo", skill="persuasion")
    has(table.sheet("jo"), skills={"persuasion": 3}, crosses={"persuasion": 0}, bonus_crosses=1)
    with refused("not_enough"):
        table.do("advance", character="jo", skill="persuasion")


@pytest.mark.parametrize("award", [7, Decimal("1.5")])
def test_an_adventure_is_worth_at_most_six_whole_crosses(award):
    with refused("out_of_range"):
        adventure(young_jo(), award)


@pytest.mark.parametrize(("floor_sum", "theory"), [("points", 2), ("levels", 1)])
def test_skills_lift_a_characteristic_and_a_capped_skill_keeps_its_crosses(floor_sum, theory):
    table = Table("syrege", floor_sum=floor_sum)
    table.create(
        "jo", sheet("adult", (4, 4, 4, 1, 3), dict.fromkeys(("law", "memory", "reasoning", "computing", "medicine"), 2))
    )
    table.do("award", character="jo", skill="sciences", crosses=1)
    table.do("award", character="jo", skill="law", crosses=3)
    adventure(table)
    has(table.sheet("jo"), characteristics={"theory": theory}, skills={"sciences": 1, "law": 2}, crosses={"law": 3})


def test_crosses_can_wait_for_the_gm():
    table = young_jo(auto_crosses=False)
    table.do("start_adventure", title="Farming")
    for skill in ("law", "memory"):
        table.do("check", character="jo", skill=skill, dice={"check": [6]})
    has(table.sheet("jo"), crosses={"law": 0}, proposed_crosses={"law": 1, "memory": 1})
    table.do("approve_crosses", skills=["memory"], reject=True)
    table.do("approve_crosses")
    has(table.sheet("jo"), crosses={"law": 1, "memory": 0}, proposed_crosses={})
    with refused("not_now"):
        table.do("advance", character="jo", skill="law")


def test_passing_years_bring_the_next_age_class():
    table = Table("syrege")
    table.create("jo", sheet(skills={"law": 2}), age=25)
    table.do("pass_time", years=1)
    has(table.sheet("jo"), age=26, age_class="adult", characteristic_points=1, skill_points=74)
    table.do("allocate", character="jo", characteristics={"theory": 1}, skills={"law": 3})
    has(table.sheet("jo"), characteristics={"theory": 4}, characteristic_points=0, skill_points=71)
    assert not table.do("check", character="jo", skill="memory", dice={"check": [5]})["cross"]


def test_someone_without_an_age_grows_older_by_adventures():
    table, classes = young_jo(adventures_per_class=2), []
    for _ in range(4):
        adventure(table)
        classes.append(table.sheet("jo")["age_class"])
    assert classes == ["young", "adult", "adult", "mature"]


def test_the_gm_can_order_the_next_class_at_once():
    table = young_jo(psychoses=True)
    table.do("age_up", character="jo")
    has(table.sheet("jo"), age_class="adult", psychosis_points=3)
    table.do("allocate", character="jo", psychoses={"spiders": 2})
    assert "psychosis" not in owed(table)


def test_growing_old_costs_characteristic_points():
    table = Table("syrege")
    table.create("jo", sheet("mature", (4, 5, 3, 3, 2)), age=44)
    table.do("pass_time", years=20)
    has(table.sheet("jo"), age_class="elder", characteristic_points=-4)
    assert owed(table) == ["allocate"]
    for changes in ({"practice": -2}, {"physique": -4, "senses": -1}):
        with refused("out_of_range"):
            table.do("allocate", character="jo", characteristics=changes)
    table.do("allocate", character="jo", characteristics={"physique": -3, "senses": -1})
    has(table.sheet("jo"), characteristic_points=0, hit_points={"current": 6, "max": 6}, pending=[])
    with refused("out_of_range"):
        table.do("age_up", character="jo")


@pytest.mark.parametrize("damage", [5, 8])
def test_paying_a_debt_while_wounded_brings_neither_coma_nor_death(damage):
    table = Table("syrege", fatigue=False)
    table.create("jo", sheet("mature", (4, 5, 3, 3, 2)), age=44)
    table.do("pass_time", years=20)
    table.do("wound", character="jo", damage=damage)
    with refused("not_now"):
        table.do("allocate", character="jo", characteristics={"physique": -4})
    table.do("allocate", character="jo", characteristics={"senses": -2, "theory": -2})
    has(table.sheet("jo"), conditions=[], characteristic_points=0)


def test_a_debt_that_the_floors_forbid_paying_lapses():
    table = Table("syrege")
    table.create("jo", sheet("mature", (2, 1, 1, 2, 1), {"law": 6}), veteran=True)
    table.do("age_up", character="jo")
    assert table.sheet("jo")["characteristic_points"] == -1


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"characteristics": {"spirit": 1}}, "over_budget"),
        ({"characteristics": {"spirit": 1, "senses": -1}}, "out_of_range"),
        ({"skills": {"law": 6, "memory": 2}}, "over_budget"),
        ({"skills": {"driving": 3}}, "out_of_range"),
        ({}, "invalid"),
    ],
)
def test_allocation_has_limits(fields, code):
    with refused(code):
        young_jo().do("allocate", character="jo", **fields)


def test_buying_down_a_psychosis_costs_its_level_whether_or_not_it_works():
    table = young_jo()
    table.do("afflict", character="jo", psychosis="spiders", levels=2)
    table.do("award", character="jo", bonus_crosses=4)
    table.do("overcome", character="jo", psychosis="spiders", dice={"check": [3, 3, 3]})
    has(table.sheet("jo"), psychoses={"spiders": 2}, bonus_crosses=2)
    table.do("overcome", character="jo", psychosis="spiders", dice={"check": [3, 3, 4]})
    has(table.sheet("jo"), psychoses={"spiders": 1}, bonus_crosses=0)


def test_one_made_older_than_their_class_waits_for_the_next_threshold():
    table = Table("syrege")
    table.create("jo", {**table.system.stock_sheet, "age_class": "young"}, age=30)
    table.do("pass_time", years=5)
    assert table.sheet("jo")["age_class"] == "young"
    table.do("pass_time", years=1)
    assert table.sheet("jo")["age_class"] == "mature"
