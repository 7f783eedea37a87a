import pytest

from rules.systems.simulacres.tables import effect
from tests.rules.table import refused


def fight(table, dice, **fields):
    """Axel and Brutus both roll under 16."""
    result = table.do("attack", **{"character": "axel", "target": "brutus", "dice": dice, **fields})
    return result["winner"], result["margin"], result["hit_point_loss"], result["courage_loss"]


def shoot(table, weapon, **fields):
    """A margin of 6 and dice of 8: row 12 to 15."""
    return fight(table, {"attack": [2, 2], "damage": [4, 4]}, weapon=weapon, **fields)[2:]


def test_a_broadsword_reads_14_in_columns_e_and_b(table):
    named = {"talent": "sword", "weapon": "broadsword", "target_talent": "sword", "target_weapon": "broadsword"}
    assert fight(table, {"attack": [5, 5], "defence": [9, 9], "damage": [4, 4]}, **named) == ("axel", 6, 4, 1)
    assert [table.sheet("brutus")[pool]["current"] for pool in ("hit_points", "courage")] == [4, 7]


def test_a_margin_of_15_against_8_strikes_at_7(table):
    dice = {"attack": [4, 4], "defence": [2, 2], "defence:critical": [1, 1, 1], "damage": [1, 1]}
    assert fight(table, dice) == ("brutus", 7, 3, 1)
    assert table.sheet("axel")["hit_points"]["current"] == 5


def test_an_untrained_loser_takes_nothing_off(table):
    assert fight(table, {"attack": [5, 6], "defence": [4, 4], "damage": [1, 1]}, target="alfred")[:2] == ("axel", 5)


@pytest.mark.parametrize("faces", [[5, 5], [9, 9]])
def test_equal_margins_and_two_failures_hurt_nobody(table, faces):
    assert fight(table, {"attack": faces, "defence": faces}) == (None, 0, 0, 0)


def test_the_usual_defence_is_the_talent_for_the_weapon_in_hand(table):
    table.do("equip", character="brutus", weapon="axe", defence="sword")
    dice = {"attack": [9, 9], "defence": [8, 8], "damage": [1, 1]}
    assert fight(table, dice)[0] == "brutus"
    assert fight(table, dice, target_weapon="fist")[0] is None


@pytest.mark.parametrize(("damage", "losses"), [([2, 3], (0, 0)), ([3, 3], (1, 1)), ([5, 5], (2, 1))])
def test_armour_comes_off_before_the_table_is_read(table, damage, losses):
    table.do("equip", character="brutus", armour="plate")
    assert fight(table, {"attack": [8, 8], "damage": damage}, unopposed=True)[2:] == losses


@pytest.mark.parametrize(
    ("total", "loss"), [(-1, 0), (0, 2), (19, 8), (20, 10), (39, 20), (40, 25), (44, 25), (45, 30)]
)
def test_each_five_past_39_adds_the_last_row(total, loss):
    assert effect(total, "H") == loss


@pytest.mark.parametrize(
    ("weapon", "distance", "losses"),
    [
        ("bow_heavy", "point_blank", (5, 2)),
        ("bow_heavy", "normal", (3, 1)),
        ("bow_heavy", "medium", (2, 0)),
        ("bow_heavy", "long", (1, 0)),
        ("large_revolver", "point_blank", (6, 6)),
        ("taser", "normal", (0, 6)),
        ("grenade", "long", (5, 5)),
    ],
)
def test_range_shifts_a_shots_columns_between_a_and_h(table, weapon, distance, losses):
    assert shoot(table, weapon, range=distance) == losses


def test_an_explosive_hits_each_zone_two_columns_lower(table):
    assert shoot(table, "grenade", zones=2) == (6, 6)
    with refused("invalid"):
        shoot(table, "bow", zones=2)


def test_a_target_with_a_ranged_weapon_shoots_back(table):
    table.do("equip", character="brutus", weapon="musket")
    assert fight(table, {"attack": [9, 9], "defence": [2, 2], "damage": [4, 4]}, weapon="bow") == ("brutus", 6, 4, 2)


@pytest.mark.parametrize(("pool", "condition"), [("courage", "unconscious"), ("stability", "shocked")])
def test_an_empty_pool_puts_a_fighter_out(table, pool, condition):
    table.do("wound", character="brutus", **{pool: 8})
    assert table.sheet("brutus")["conditions"] == [condition]
    assert fight(table, {"attack": [8, 8], "damage": [1, 1]})[0] == "axel"
    with refused("incapacitated"):
        fight(table, {}, character="brutus", target="axel")


def test_dexterity_and_a_die_order_an_encounter(table):
    dice = {"initiative:axel": [4], "initiative:carelian": [1]}
    assert table.do("start_encounter", characters=["axel", "carelian"], dice=dice)["order"] == ["carelian", "axel"]


def test_a_margin_of_5_against_a_failure_strikes_at_5(table):
    assert fight(table, {"attack": [5, 6], "defence": [9, 9], "damage": [1, 1]})[:2] == ("axel", 5)


def test_the_audit_reads_only_the_columns_that_a_weapon_has(table):
    shoot(table, "bow")
    assert table.steps[-2:] == ["Margin 6 + dice 8 - armour 0 = 14.", "Column D gives 3 hit points."]
