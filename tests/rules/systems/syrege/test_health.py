from decimal import Decimal

import pytest

from tests.rules.systems.syrege.cast import battlefield, has, owed, sheet, young_jo
from tests.rules.table import Table, refused


def conditions(table, key="jo"):
    return table.sheet(key)["conditions"]


def test_jo_takes_a_bullet():
    table = battlefield()
    table.do("exert", character="jo", fatigue=7)
    has(table.do("wound", character="jo", damage=Decimal("7.5")), hit_point_loss=4, fatigue_loss=15, bleeding_risk=True)
    has(table.sheet("jo"), hit_points={"current": 3}, fatigue={"current": -10})
    assert owed(table) == ["stay_conscious", "stay_standing"]
    has(table.do("resolve", character="jo", kind="stay_conscious", dice={"check": [5] * 5}), total=15, success=True)
    has(table.do("resolve", character="jo", kind="stay_standing", dice={"check": [3, 3, 4]}), total=5, success=False)
    has(table.sheet("jo"), conditions=["prone"], pending=[])
    table.do("stand_up", character="jo")
    assert conditions(table) == []


def test_wounds_lead_to_coma_and_death():
    table = young_jo(fatigue=False)
    table.do("wound", character="jo", damage=6)
    assert conditions(table) == ["coma"]
    with refused("incapacitated"):
        table.do("check", character="jo", skill="driving")
    table.do("heal", character="jo", hit_points=50)
    has(table.sheet("jo"), hit_points={"current": 6}, conditions=[])
    table.do("wound", character="jo", damage=9)
    assert conditions(table) == ["dead"]
    with refused("incapacitated"):
        table.do("heal", character="jo", hit_points=9)


def test_a_faint_lasts_until_fatigue_is_positive():
    table = battlefield()
    table.do("exert", character="jo", fatigue=14)
    table.do("resolve", character="jo", kind="stay_conscious", dice={"check": [2] * 5})
    table.do("rest", character="jo", rounds=1)
    assert conditions(table) == ["unconscious"]
    table.do("rest", character="jo", minutes=19)
    has(table.sheet("jo"), conditions=[], fatigue={"current": 2})


def test_exhaustion_lasts_until_fatigue_is_positive():
    table = battlefield()
    table.do("exert", character="jo", fatigue=24)
    table.do("heal", character="jo", fatigue=12)
    assert conditions(table) == ["exhausted"]
    table.do("heal", character="jo", fatigue=1)
    has(table.sheet("jo"), conditions=[], pending=[])


def test_someone_in_a_coma_owes_no_save():
    table = battlefield()
    table.do("wound", character="jo", damage=7, ignore_armour=True)
    assert owed(table) == []


@pytest.mark.parametrize("condition", ["coma", "unconscious"])
def test_saves_lapse_for_someone_whom_the_gm_puts_out(condition):
    table = battlefield()
    table.do("wound", character="jo", damage=6)
    assert owed(table) == ["stay_conscious", "stay_standing"]
    table.do("set_condition", character="jo", condition=condition)
    assert owed(table) == []
    table.do("wound", character="jo", damage=6)
    assert owed(table) == []


def test_someone_on_the_ground_cannot_stay_standing():
    table = battlefield(armour="plate")
    for _ in range(2):
        table.do("wound", character="jo", damage=6)
    table.do("resolve", character="jo", kind="stay_standing", dice={"check": [2, 2, 2]})
    table.do("wound", character="jo", damage=6)
    assert owed(table) == ["stay_conscious"] * 3


def test_the_audit_of_a_wound_shows_the_rounding_and_the_fatigue():
    table = battlefield()
    table.do("wound", character="jo", damage=Decimal("7.5"))
    assert table.steps == [
        "Damage 7.5, less armour 3: 4.5.",
        "Hit points lost, rounded down: 4.",
        "Fatigue lost, at 2 per point of damage: 15.",
    ]


@pytest.mark.parametrize(("physique", "rate"), [(3, 1), (4, 2), (6, 3)])
def test_physique_sets_the_pace_of_rest(physique, rate):
    table = Table("syrege")
    table.create("jo", sheet(scores=(2, physique, 2, 2, 2)))
    assert table.do("rest", character="jo", rounds=2)["fatigue"] == 2 * rate


def test_each_day_heals_a_hit_point_and_all_fatigue():
    table = young_jo()
    table.do("wound", character="jo", damage=3)
    table.do("pass_time", days=2)
    has(table.sheet("jo"), hit_points={"current": 5}, fatigue={"current": 8})


def test_the_gm_may_declare_someone_unconscious():
    table = young_jo()
    table.do("set_condition", character="jo", condition="unconscious")
    assert conditions(table) == ["unconscious"]


def test_rounds_cost_blood_and_breath():
    table = battlefield(bleeding_rounds=2, combat_fatigue=1)
    table.do("set_condition", character="jo", condition="bleeding")
    assert table.do("start_encounter", characters=["a", "jo"])["order"] == ["jo", "a"]
    for _ in range(5):
        table.do("next_round")
    has(table.sheet("jo"), hit_points={"current": 5}, fatigue={"current": 7})


def test_the_combat_suit_is_worn_through_before_its_wearer_is_hurt():
    table = battlefield(armour="combat_suit")
    has(table.do("wound", character="jo", damage=22), hit_point_loss=0, fatigue_loss=4, bleeding_risk=False)
    has(table.do("wound", character="jo", damage=40), hit_point_loss=2)
    table.do("heal", character="jo", repair_suit=True)
    assert table.sheet("jo")["suit_hit_points"]["current"] == 60
