import pytest

from rules.events import evolve
from tests.rules.table import Table, refused


def adjust(table, character="jo", **changes):
    table.do("adjust", character=character, changes=changes, reason="A slip")
    return table.sheet(character)


def test_only_the_keys_given_change_and_the_sentence_lists_them(table):
    sheet = adjust(table, skills={"law": 2, "agility": 3}, name="Joe")
    assert (sheet["skills"]["law"], sheet["skills"]["strength"]) == (2, 2)
    assert table.sentences[-1] == (
        "The GM adjusts Joe (A slip). Name: Jo → Joe. Skills: Agility 2 → 3, Law 0 → 2. "
        "Reflexes: 5 → 6. Combat reflexes: 4.95 → 5.95."
    )


def test_a_number_moves_by_a_difference_so_that_it_survives_an_undo(table):
    before = table.states["jo"]
    table.do("award", character="jo", bonus_crosses=4)
    adjust(table, bonus_crosses=5)
    assert evolve(before, *table.events).bonus_crosses == 1


def test_a_difference_stops_at_the_limit_of_its_field(table):
    unhurt = table.states["jo"]
    table.do("wound", character="jo", damage=3)
    adjust(table, hit_points={"current": 5})
    assert evolve(unhurt, *table.events).hit_points_lost == 0


@pytest.mark.parametrize("pool", [{"current": 2}, {"current": 2, "max": 5}])
def test_a_pool_is_set_as_the_sheet_shows_it(table, pool):
    assert adjust(table, hit_points=pool)["hit_points"] == {"current": 2, "max": 5}


@pytest.mark.parametrize(
    ("track", "shown"),
    [(12, (9, 12)), ({"max": 12}, (9, 12)), ({"current": 1}, (1, 10)), ({"current": 4, "max": 6}, (4, 6))],
)
def test_a_map_of_pools_takes_a_maximum_a_current_value_or_both(track, shown):
    table = Table("freeform")
    table.create("jo", {"tracks": {"health": 10}})
    table.do("wound", character="jo", track="health", amount=3)
    assert tuple(adjust(table, tracks={"health": track})["tracks"]["health"].values()) == shown


def test_a_new_age_keeps_the_birthday(table):
    table.do("pass_time", days=364)
    adjust(table, age=20)
    table.do("pass_time", days=1)
    assert table.sheet("jo")["age"] == 21


def test_null_removes_a_freely_named_row(table):
    adjust(table, equipment={"rope": 2})
    assert adjust(table, equipment={"rope": None})["equipment"] == {}


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"reflexes": 9}, "invalid"),
        ({"npc": True}, "invalid"),
        ({"hit_points": {"current": 2, "max": 9}}, "invalid"),
        ({"hit_points": {"current": 6}}, "invalid"),
        ({"characteristics": {"spirit": None}}, "invalid"),
        ({"skills": {"juggling": 1}}, "unknown"),
        ({"weapon": "banana"}, "unknown"),
    ],
)
def test_what_is_derived_unknown_or_impossible_is_refused(table, changes, code):
    with refused(code):
        adjust(table, **changes)
