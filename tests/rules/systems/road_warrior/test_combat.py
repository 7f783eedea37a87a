import pytest

from tests.rules.systems.road_warrior.cast import sheet
from tests.rules.table import refused


def attack(table, weapon, character="jack", target="bea", surprise=False, **dice):
    return table.do("attack", character=character, target=target, weapon=weapon, surprise=surprise, dice=dice)


def health(table, key="bea"):
    return table.sheet(key)["hit_points"]["current"], table.sheet(key)["conditions"]


def test_a_critical_and_a_slow_death(table):
    missed = attack(table, "machete", attack=[6])
    assert (missed["total"], missed["hit"]) == (10, False)
    with refused("dice_needed"):
        attack(table, "machete", attack=[7])
    assert attack(table, "machete", attack=[20])["hit_point_loss"] == 11
    assert health(table) == (-2, ["dying"])
    table.do("wound", character="bea", damage=8)
    assert health(table) == (-10, ["dead"])
    with refused("incapacitated"):
        table.do("heal", character="bea", hit_points=5)


@pytest.mark.parametrize(
    ("weapon", "faces", "expected"), [("pistol", [2, 3], (14, 5)), ("knife", [2], (14, 5)), (None, [1], (13, 4))]
)
def test_strength_adds_to_melee_damage_and_to_a_punch(table, weapon, faces, expected):
    result = attack(table, weapon, attack=[10], damage=faces)
    assert (result["total"], result["hit_point_loss"]) == expected


def test_a_hit_deals_at_least_one(table):
    table.create("c", sheet(strength=3))
    assert attack(table, "fist", character="c", attack=[19], damage=[1])["hit_point_loss"] == 1


def test_the_weapon_in_hand_may_be_a_house_one(table):
    for damage in ("2d6k1", "d6!", "d6+@strength"):
        with refused("invalid"):
            table.do("set_options", options={"weapons": {"saw": {"damage": damage}}})
    table.do("set_options", options={"weapons": {"saw": {"damage": "2d6+1", "skill": "melee_weapons"}}})
    table.do("equip", character="jack", weapon="saw")
    assert attack(table, None, attack=[20])["hit_point_loss"] == 16


@pytest.mark.parametrize(
    ("target", "surprise", "defence"),
    [
        (sheet(dexterity=16, feats=["dodge"]), False, 14),
        (sheet(dexterity=16, feats=["dodge"]), True, 10),
        (sheet(dexterity=6), True, 8),
        (sheet(feats=["lightning_reflexes"]), False, 10),
        (sheet(feats=["lightning_reflexes"]), True, 12),
    ],
)
def test_surprise_takes_away_agility_and_wakes_reflexes(table, target, surprise, defence):
    table.create("c", target)
    hits = [attack(table, "knife", "jack", "c", surprise, attack=[defence - n], damage=[1])["hit"] for n in (5, 4)]
    assert hits == [False, True]


def test_someone_out_of_action_neither_acts_nor_dodges(table):
    table.do("wound", character="bea", damage=9)
    assert health(table) == (0, ["out_of_action"])
    with refused("incapacitated"):
        attack(table, "fist", "bea", "jack", attack=[10])
    assert attack(table, "knife", attack=[6], damage=[1])["hit"]


def test_hit_locations_are_an_option(table):
    assert attack(table, "fist", attack=[20])["location"] is None
    table.do("set_options", options={"hit_locations": True})
    assert attack(table, "fist", attack=[20], location=[19])["location"] == "head"


def test_initiative_is_rolled_once_and_the_dying_lose_one_a_round(table):
    dice = {"initiative:jack": [5], "initiative:bea": [9]}
    assert table.do("start_encounter", characters=["bea", "jack"], dice=dice)["order"] == ["jack", "bea"]
    table.do("wound", character="bea", damage=9)
    table.do("next_round")
    assert health(table) == (0, ["out_of_action"])
    table.do("wound", character="bea", damage=8)
    assert table.do("next_turn") == {"turn": "jack", "new_round": True}
    assert health(table) == (-9, ["dying"])
    table.do("next_round")
    assert health(table) == (-10, ["dead"])


def test_the_dying_need_first_aid_before_rest_helps(table):
    with refused("not_now"):
        table.do("first_aid", character="jack", target="bea")
    table.do("wound", character="bea", damage=13)
    with refused("incapacitated"):
        table.do("rest", character="bea")
    table.do("pass_time", days=9)
    table.do("first_aid", character="jack", target="bea", dice={"check": [13]})
    assert health(table) == (-4, ["dying"])
    table.do("first_aid", character="jack", target="bea", dice={"check": [14]})
    assert health(table) == (1, [])


@pytest.mark.parametrize(("constitution", "left"), [(16, 12), (8, 4)])
def test_a_day_of_rest_heals_the_constitution_bonus_and_at_least_one(table, constitution, left):
    table.create("c", sheet(constitution=constitution))
    table.do("wound", character="c", damage=7)
    table.do("rest", character="c", days=1)
    table.do("pass_time", days=1)
    assert health(table, "c") == (left, [])
