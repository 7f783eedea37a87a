"""What the rules must not tell the table of someone else's sheet."""

import pytest

from tests.rules.table import Table, refused


def about(table, words):
    return [keys for step, keys in zip(table.steps, table.secrets, strict=True) if words in step]


def test_shortening_a_contest_tells_of_both_sheets():
    table = Table("gurps")
    for key in ("jo", "ogre"):
        table.create(key, {"attributes": {"st": 16, "dx": 10, "iq": 10, "ht": 10}})
    table.do("contest", character="jo", target="ogre", attribute="st", kind="regular")
    assert about(table, "Both levels") == [("jo", "ogre")]


def test_a_driving_roll_tells_of_the_driver_and_of_the_vehicle():
    table = Table("road_warrior")
    table.create("jo")
    table.do("create_vehicle", name="Wreck", model="truck")
    table.do("check", character="jo", skill="driving", vehicle="wreck", faces="10")
    assert about(table, "modifiers -2") == [("jo", "wreck")]


@pytest.mark.parametrize(("face", "winner"), [("2", "jo"), ("1", None)])
def test_a_contest_with_the_helpless_is_rolled_rather_than_refused(face, winner):
    table = Table("road_warrior")
    table.create("jo")
    table.create("raider", npc=True)
    table.do("wound", character="raider", damage=15)
    result = table.do("contest", character="jo", target="raider", ability="strength", faces=face)
    assert (result["winner"], result["target_total"]) == (winner, None)


@pytest.mark.parametrize("system", ["syrege", "sharene", "simulacres", "gurps"])
def test_a_house_weapon_since_withdrawn_from_the_target_causes_no_refusal(system):
    table = Table(system)
    row = next(iter(table.system.book_rows("weapons").values()))
    table.do("set_options", options={"weapons": {"relic": row}})
    table.create("jo")
    table.create("foe", {**table.system.stock_sheet, "weapon": "relic"}, npc=True)
    table.do("set_options", options={"weapons": {"relic": None}})
    with refused("dice_needed"):
        table.do("attack", character="jo", target="foe", dice={})
