import pytest

from rules.systems import system_for
from tests.rules.table import Table, refused


def test_buying_and_selling_move_goods_and_money(table):
    table.do("transact", character="jo", amount=10)
    table.do("acquire", character="jo", item="rope", count=3, price=7.5)
    table.do("discard", character="jo", item="rope", price=1)
    assert (table.sheet("jo")["equipment"], table.sheet("jo")["money"]) == ({"rope": 2}, 3.5)
    assert table.sentences[-2:] == ["Jo buys 3 × “rope” for 7.5.", "Jo sells “rope” for 1."]


@pytest.mark.parametrize(
    ("tag", "fields"),
    [("transact", {"amount": -1}), ("acquire", {"item": "rope", "price": 1}), ("discard", {"item": "rope"})],
)
def test_nobody_gives_what_they_do_not_have(table, tag, fields):
    with refused("not_enough"):
        table.do(tag, character="jo", **fields)


@pytest.mark.parametrize(
    ("system", "take", "slot", "item"),
    [
        ("syrege", "equip", "weapon", "axe"),
        ("syrege", "equip", "armour", "plate"),
        ("gurps", "take_shield", "shield", "small"),
    ],
)
def test_parting_with_the_last_of_an_item_puts_it_down(system, take, slot, item):
    table = Table(system)
    table.create("jo")
    table.do("acquire", character="jo", item=item, count=2)
    table.do(take, character="jo", **{slot: item})
    table.do("discard", character="jo", item=item)
    assert table.sheet("jo")[slot] == item
    table.do("discard", character="jo", item=item)
    assert table.sheet("jo")[slot] is None


def test_equip_changes_only_the_slots_that_it_names(table):
    table.do("equip", character="jo", armour="plate", defence="dodge")
    table.do("equip", character="jo", remove=["armour"])
    assert [table.sheet("jo")[slot] for slot in ("weapon", "armour", "defence")] == ["dagger", None, "dodge"]


@pytest.mark.parametrize(("fields", "code"), [({}, "invalid"), ({"weapon": "plate"}, "unknown")])
def test_equip_takes_something_from_the_catalogue(table, fields, code):
    with refused(code):
        table.do("equip", character="jo", **fields)


def test_a_game_shows_only_the_slots_that_it_has():
    assert [stat.field for stat in system_for("road_warrior").layout[-1].stats] == ["weapon", "equipment", "money"]
    assert "equip" not in system_for("freeform").commands
