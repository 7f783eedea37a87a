from decimal import Decimal

import pytest

from tests.rules.systems.syrege.cast import battlefield, has
from tests.rules.table import refused

LEVEL_10, LEVEL_8 = [6, 5, 5], [4, 4, 4]  # for Jo


def attack(table, mine, theirs=(2, 2, 2), more=None, **fields):
    """By default, the orc defends at level 6."""
    return table.do(
        "attack", character="jo", target="a", dice={"attack": mine, "defence": theirs, **(more or {})}, **fields
    )


def test_damage_is_the_margin_times_the_factor():
    has(attack(battlefield(), [4, 4, 5], [4, 3, 4]), winner="jo", margin=1, damage=3, hit_point_loss=1, fatigue_loss=6)


def test_the_defender_can_win_and_wound():
    table = battlefield()
    has(attack(table, [1, 1, 2], [6, 6, 6]), winner="a", victim="jo", margin=5, hit_point_loss=2)
    assert table.sheet("jo")["hit_points"]["current"] == 5


def test_a_tie_tires_the_lesser_fighter():
    has(attack(battlefield(), LEVEL_8, [4, 3, 4]), winner=None, victim="a", margin=0, hit_point_loss=0, fatigue_loss=6)
    has(attack(battlefield({"melee_weapons": 2}), [6, 6], [4, 3, 4]), winner=None, victim="jo", fatigue_loss=2)


def test_a_dodger_hurts_nobody():
    table = battlefield()
    table.do("equip", character="a", defence="dodge")
    has(attack(table, [1, 1, 2], [6, 6]), winner="a", victim=None, damage=0)


def test_all_ones_is_level_zero():
    has(attack(battlefield(), [1, 1, 1]), winner="a", margin=6)


def test_each_missing_point_of_strength_or_agility_costs_a_level():
    has(
        attack(battlefield({"strength": 0, "agility": 2}), LEVEL_10, weapon="morning_star"),
        margin=1,
        damage=Decimal("2.5"),
    )


def test_a_weapon_good_against_an_armour_halves_it():
    has(attack(battlefield(orc_armour="plate"), LEVEL_8, weapon="hammer"), damage=6, hit_point_loss=3)


def test_aiming_never_helps_the_defender_to_land_a_blow():
    has(attack(battlefield(), LEVEL_8, aim="vital"), winner=None, victim=None, fatigue_loss=0)
    has(attack(battlefield(), LEVEL_10, aim="vital"), margin=1, hit_point_loss=5)
    has(attack(battlefield(), LEVEL_10, aim="gap"), margin=1, hit_point_loss=3)


def test_a_knock_out_trades_wounds_for_fatigue():
    has(attack(battlefield(), LEVEL_10, knock_out=True), margin=2, hit_point_loss=2, fatigue_loss=24)
    has(attack(battlefield(), [2, 2, 2], knock_out=True, surprise=True), margin=1, fatigue_loss=24)


def test_a_knock_out_works_without_fatigue():
    table = battlefield(fatigue=False)
    attack(table, LEVEL_10, knock_out=True)
    assert table.sheet("a")["conditions"] == ["unconscious"]


def test_a_combat_suit_stops_a_knock_out_without_fatigue_too():
    table = battlefield(fatigue=False, orc_armour="combat_suit")
    attack(table, LEVEL_10, knock_out=True)
    assert table.sheet("a")["conditions"] == []


def test_surprise_has_only_combat_reflexes_to_beat_unless_it_is_sensed():
    has(attack(battlefield(), LEVEL_8, surprise=True), margin=8 - 3)
    has(attack(battlefield(), LEVEL_8, more={"sixth_sense": [6, 6]}, surprise=True, sixth_sense=5), margin=8 - 3 - 2)
    has(attack(battlefield(), LEVEL_8, more={"sixth_sense": [1, 2]}, surprise=True, sixth_sense=5), margin=8 - 3)


def test_the_helpless_make_no_defence():
    table = battlefield()
    table.do("set_condition", character="a", condition="unconscious")
    has(attack(table, LEVEL_8), margin=8)


def test_a_defence_can_earn_a_cross():
    table = battlefield()
    result = table.do("attack", character="a", target="jo", dice={"attack": [6, 6, 6], "defence": [6, 1, 6]})
    assert result["crosses"] == ["jo"]
    assert table.sheet("jo")["crosses"]["melee_weapons"] == 1


def test_jo_against_four_orcs():
    table = battlefield({"strength": 2, "melee_weapons": 5}, armour=None, fatigue=False)
    foes = [{"target": key, "shift": shift} for key, shift in zip("abcd", (2, -1, -1, 0), strict=True)]
    dice = {
        "attack": [4, 4, 4, 4, 3],
        "defence:a": [5, 5, 4],
        "defence:b": [4, 4, 3],
        "defence:c": [2, 2, 2],
        "defence:d": [5, 5, 4],
    }
    assert table.do("melee", character="jo", weapon="long_sword", foes=foes, dice=dice)["margins"] == {
        "a": 1,
        "b": -1,
        "c": 1,
        "d": -1,
    }
    assert [table.sheet(key)["hit_points"]["current"] for key in ("jo", "a", "b", "c")] == [5, 8, 9, 8]


@pytest.mark.parametrize("shifts", [(1, 0), (2, -2)])
def test_attention_is_only_moved_a_level_at_a_time(shifts):
    with refused("out_of_range"):
        battlefield().do(
            "melee",
            character="jo",
            foes=[{"target": key, "shift": shift} for key, shift in zip("ab", shifts, strict=True)],
        )


def test_attention_is_moved_before_a_level_stops_at_zero():
    foes = [{"target": key, "shift": shift} for key, shift in zip("abcd", (3, -1, -1, -1), strict=True)]
    dice = {"attack": [2], **{f"defence:{key}": [1, 1, 1] for key in "abcd"}}
    result = battlefield({"melee_weapons": 1}).do("melee", character="jo", foes=foes, modifier=-3, dice=dice)
    assert result["margins"] == {"a": 2 - 3 + 3, "b": 0, "c": 0, "d": 0}


def test_the_audit_says_who_has_the_better_of_a_tie():
    table = battlefield()
    attack(table, LEVEL_8, [4, 3, 4])
    assert "The higher skill, or else the higher total, gives Jo the edge." in table.steps


def pinned():
    table = battlefield()
    table.do("start_encounter", characters=["jo", "a"])
    has(attack(table, LEVEL_8, more={"hold": [3] * 5, "resist": [3, 3]}, hold=True), held=True, damage=0)
    return table


def test_a_hold_lapses_unless_it_is_kept_each_round():
    table = pinned()
    table.do("next_round")
    assert table.do("keep_hold", character="jo", target="a", dice={"hold": [3] * 8, "resist": [3] * 4})["held"]
    table.do("next_round")
    assert table.sheet("a")["conditions"] == ["held"]
    table.do("next_round")
    assert table.sheet("a")["conditions"] == []


def test_the_copy_of_someone_held_is_free():
    table = pinned()
    table.do("copy_character", character="a")
    assert (table.sheet("a")["conditions"], table.sheet("a-1")["conditions"]) == (["held"], [])


def test_a_lost_test_of_strength_ends_the_hold_or_wastes_the_turn():
    table = pinned()
    table.do("keep_hold", character="jo", target="a", dice={"hold": [2] * 8, "resist": [6] * 4})
    assert table.sheet("a")["conditions"] == []
    has(attack(table, LEVEL_8, more={"hold": [2] * 5, "resist": [6, 6]}, hold=True), held=False, fatigue_loss=0)


def test_someone_who_passes_out_in_a_hold_cannot_break_free():
    table = pinned()
    table.do("set_condition", character="a", condition="unconscious")
    losing = {"hold": [2] * 8, "resist": [6] * 4}
    assert table.do("keep_hold", character="jo", target="a", dice=losing)["held"]
    has(attack(table, LEVEL_8, more={"hold": [2] * 5, "resist": [6, 6]}, hold=True), held=True)


def test_a_cross_from_the_test_of_strength_is_told():
    table = battlefield()
    has(attack(table, LEVEL_8, more={"hold": [6] * 5, "resist": [3, 3]}, hold=True), crosses=["jo"])
    assert table.sheet("jo")["crosses"]["strength"] == 1


def test_agility_alone_is_training_enough_to_keep_a_hold():
    table = battlefield({"strength": 0})
    attack(table, LEVEL_8, more={"hold": [6], "resist": [1, 1]}, hold=True)
    assert table.do("keep_hold", character="jo", target="a", dice={"hold": [6] * 3, "resist": [2] * 4})["held"]
    assert not any("untrained" in step for step in table.steps)


def test_a_martial_art_that_helps_agility_helps_to_keep_a_hold():
    table = pinned()
    table.do("adjust", character="jo", changes={"skills": {"martial_arts": 2}}, reason="lessons")
    table.do("allocate", character="jo", specialties={"martial_arts": "judo: agility"})
    assert table.do("keep_hold", character="jo", target="a", dice={"hold": [2] * 8, "resist": [4] * 4})["held"]
    assert "Bonuses and modifiers +7: a total of 23, which is level 10." in table.steps
