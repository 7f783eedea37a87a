import pytest

from tests.rules.systems.gurps.cast import dice, sheet, table_of
from tests.rules.table import refused


def duel(options=None, **defender):
    swordsman = sheet(st=11, dx=12, skills={"broadsword": 2}, weapon="broadsword")
    return table_of(options, a=swordsman, b=sheet(**defender))


def attack(table, thrown, **fields):
    return table.do("attack", character="a", target="b", dice=thrown, **fields)


def best_roll_that_defends(table, **fields):
    for total in range(16, 2, -1):
        if attack(table, dice(attack=8, defence=total, damage=[1]), **{"weapon": "punch", **fields})["defended"]:
            return total
        table.do("heal", character="b", hit_points=99)
    return None


def test_a_cut_through_leather_stuns():
    table = duel(armour="light_leather")
    blow = {"weapon": "broadsword", "mode": "swing", "defence": "dodge"}
    dodged = attack(table, dice(attack=12, defence=6), **blow)
    assert (dodged["hit"], dodged["defended"], dodged["hit_point_loss"]) == (True, True, 0)
    assert attack(table, dice(attack=12, defence=7, damage=[3]), **blow)["hit_point_loss"] == 6
    assert (table.sheet("b")["hit_points"]["current"], table.sheet("b")["conditions"]) == (4, ["stunned"])


def test_a_critical_hit_cannot_be_defended_and_a_3_does_the_most_damage():
    assert attack(duel(), dice(attack=4, damage=[1]))["damage"] == 3
    assert attack(duel(), dice(attack=3))["damage"] == 8


@pytest.mark.parametrize(
    ("defender", "fields", "needed"),
    [
        ({}, {}, 5),
        ({"advantages": {"combat_reflexes": 1}}, {}, 6),
        ({"weapon": "spear", "skills": {"spear": 16}}, {"defence": "parry"}, 6),
        ({"skills": {"fencing": 24}}, {"defence": "parry", "parry_skill": "fencing"}, 7),
        ({"shield": "small", "skills": {"shield": 16}}, {"defence": "block"}, 9),
        ({"shield": "small", "armour": "plate"}, {"defence": "none"}, 6),
        ({}, {"defence": "none"}, None),
        ({}, {"defence": "block"}, 5),
        ({"weapon": "spear", "skills": {"spear": 40}}, {"defence": "parry", "weapon": "short_bow", "modifier": 4}, 5),
    ],
)
def test_a_defence_is_its_score_plus_passive_defence(defender, fields, needed):
    assert best_roll_that_defends(duel(**defender), **fields) == needed


def test_the_stunned_defend_at_minus_4_and_cannot_attack():
    table = duel(dx=20, ht=20)
    table.do("stun", character="b")
    assert best_roll_that_defends(table) == 6
    with refused("incapacitated"):
        table.do("attack", character="b", target="a")


@pytest.mark.parametrize(("armour", "needed"), [("plate", 4), (None, None)])
def test_the_unconscious_have_only_their_passive_defence(armour, needed):
    table = duel(armour=armour)
    table.do("set_condition", character="b", condition="unconscious")
    assert best_roll_that_defends(table) == needed


def test_only_crushing_damage_can_be_0():
    thrown = dice(attack=7, defence=15, damage=[1])
    assert [
        attack(duel(), thrown, weapon=weapon, mode="thrust")["hit_point_loss"] for weapon in ("punch", "knife")
    ] == [0, 2]


def test_an_all_out_attack_trades_defence_for_a_bonus_until_the_next_turn():
    table = duel(ht=30)
    table.do("start_encounter", characters=["a", "b"])
    assert attack(table, dice(attack=10, defence=16, damage=[1]), all_out="damage")["damage"] == 5
    assert attack(table, dice(attack=16, defence=4), all_out="hit")["hit"]
    assert (
        table.do("attack", character="b", target="a", modifier=7, dice=dice(attack=8, damage=[3]))["defence"] == "none"
    )
    table.do("next_turn")
    assert table.sheet("a")["conditions"] == []


def test_an_all_out_defence_tries_a_second_defence():
    table = duel(shield="buckler", skills={"shield": 16})
    table.do("manoeuvre", character="b", kind="all_out_defence")
    result = attack(table, dice(attack=10, defence=12, second_defence=8))
    assert (result["defended"], result["defence"]) == (True, "block")


def test_a_lucky_target_makes_the_attacker_keep_the_worst_of_three():
    table = duel(advantages={"luck": 1})
    assert not attack(table, dice(attack=3, luck=[13, 8]), target_hero={"luck": True})["hit"]


def test_minimum_strength_counts_only_where_the_campaign_asks():
    swing = {"thrown": dice(attack=7, defence=4), "weapon": "axe"}
    assert [attack(duel({"minimum_st": strict}), **swing)["hit"] for strict in (False, True)] == [True, False]


def test_an_axe_cannot_thrust():
    with refused("out_of_range"):
        attack(duel(), None, weapon="axe", mode="thrust")


def test_the_best_move_acts_first_and_speed_breaks_ties():
    table = table_of(slow=sheet(dx=14, armour="plate"), even=sheet(), quick=sheet(dx=11))
    assert table.do("start_encounter", characters=["slow", "even", "quick"])["order"] == ["quick", "even", "slow"]


def test_a_shield_taken_up_adds_its_passive_defence():
    table = duel()
    table.do("take_shield", character="b", shield="medium")
    assert (table.sheet("b")["passive_defence"], table.sheet("b")["carried"]) == (3, 7)
