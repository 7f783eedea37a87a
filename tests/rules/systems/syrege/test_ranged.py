from decimal import Decimal

from tests.rules.systems.syrege.cast import battlefield, has
from tests.rules.table import refused


def shoot(table, faces, more=None, weapon="medium_calibre", **fields):
    return table.do(
        "attack", character="jo", target="a", weapon=weapon, dice={"attack": faces, **(more or {})}, **fields
    )


def test_a_burst_makes_seven_hits():
    has(shoot(battlefield(), [4, 4, 4], burst=6), margin=3, hits=7, hit_point_loss=6)


def test_a_steady_weapon_spares_the_next_rounds():
    has(shoot(battlefield(), [4, 4, 4], burst=3, steady=1), hits=3 + 3 + 2)


def test_a_bare_hit_counts_as_a_margin_of_one():
    table = battlefield(fatigue=False)
    has(shoot(table, [4, 4, 4], weapon="large_calibre", range="point_blank", aim="vital"), margin=0, hit_point_loss=10)
    shoot(table, [2, 2, 2], weapon="large_calibre", range="point_blank")
    assert table.sheet("a")["conditions"] == ["dead"]


def test_a_miss_hurts_nobody():
    has(shoot(battlefield(), [1, 1, 2]), winner=None, margin=-1, damage=0)


def test_strength_helps_a_throw_and_not_a_bow():
    has(shoot(battlefield({"throwing": 3}), [2, 2, 2], weapon="pilum"), damage=4)
    has(shoot(battlefield(), [2, 2, 2], weapon="long_bow"), damage=3)


def test_shot_spreads_and_weakens_with_distance():
    has(shoot(battlefield(), [2, 2, 2], spread=True, range="point_blank"), margin=1, damage=3)
    has(shoot(battlefield(), [2, 2, 2], spread=True, range="long"), margin=3, damage=Decimal("2.25"))


def test_a_sniper_carries_the_failure_of_lining_up_until_trying_again():
    table = battlefield({"aimed_shooting": 2})
    with refused("not_now"):
        shoot(table, [6, 6], snipe=True)
    table.do("line_up", character="jo", difficulty=7, dice={"check": [2, 3]})
    has(shoot(table, [6, 6], snipe=True), margin=8 - 5 - 2)
    table.do("line_up", character="jo", difficulty=7, dice={"check": [6, 6]})
    has(shoot(table, [6, 6], snipe=True), margin=8 - 5)


def test_a_burst_at_a_group_falls_at_random():
    result = battlefield().do(
        "spray",
        character="jo",
        weapon="medium_calibre",
        targets=["a", "b", "c"],
        dice={"attack": [4, 4, 4], "scatter": [3, 1, 3]},
    )
    assert {key: harm["damage"] for key, harm in result["harm"].items()} == {"c": 8, "a": 4}


def test_a_stray_round_finds_whoever_rolls_a_one():
    dice = {"stray:b": [2], "stray:c": [1], "severity:c": [3]}
    result = shoot(battlefield(), [2, 2, 2], dice, burst=3, bystanders=["b", "c"])
    assert {key: harm["hit_point_loss"] for key, harm in result["strays"].items()} == {"c": 4}


def test_no_round_strays_when_all_have_hit():
    assert shoot(battlefield(), [4, 4, 4], burst=3, bystanders=["b"])["strays"] == {}


def test_a_catastrophic_burst_empties_the_magazine():
    assert shoot(battlefield(), [1, 1, 2], burst=3, difficulty=8)["runaway"]


def test_only_a_firearm_fires_a_burst():
    with refused("invalid"):
        shoot(battlefield(), [4, 4, 4], weapon="long_bow", burst=3)


def test_the_audit_names_each_penalty_of_a_shot():
    table = battlefield({"aimed_shooting": 2})
    table.do("line_up", character="jo", difficulty=7, dice={"check": [2, 3]})
    has(shoot(table, [6, 6], snipe=True, aim="limb", extra_actions=3), margin=8 - 5 - 2 - 1 - 3)
    assert [step for step in table.steps if step.endswith(" difficulty.")] == [
        "Aiming: +1 difficulty.",
        "Other actions or targets: +3 difficulty.",
        "A shot badly lined up: +2 difficulty.",
    ]
