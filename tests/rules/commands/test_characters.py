import pytest

from tests.rules.table import Table, refused


def create(table, name, **fields):
    return table.do("create_character", name=name, sheet=table.system.stock_sheet, **fields)["character"]


def test_a_key_comes_from_the_name_and_an_npc_never_takes_a_players_kind(table):
    assert [create(table, name, npc=True) for name in ("Élise d’Or", "Orc", "Orc", "2 Fingers", "熊")] == [
        *("elise-dor", "orc-1", "orc-2", "n2-fingers", "character")
    ]


def test_player_characters_whose_names_give_one_key_each_get_their_own(table):
    assert [create(table, name) for name in ("Jô", "熊", "狼")] == ["jo-1", "character", "character-1"]


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({}, "exists"),
        ({"character": "Jo!"}, "invalid"),
        ({"character": "2-jo", "npc": True}, "invalid"),
        ({"npc": True, "player": 2}, "invalid"),
    ],
)
def test_a_key_is_well_formed_and_free(table, fields, code):
    with refused(code):
        create(table, "Jo", **fields)


@pytest.mark.parametrize(
    ("system", "part", "at"),
    [
        ("syrege", {"weapon": "banana"}, "sheet.weapon"),
        ("syrege", {"specialties": {"banana": "ripe"}}, "sheet.specialties.banana"),
        ("sharene", {"defence": "banana"}, "sheet.defence"),
        ("simulacres", {"armour": "banana"}, "sheet.armour"),
        ("road_warrior", {"feats": ["banana"]}, "sheet.feats"),
        ("gurps", {"shield": "banana"}, "sheet.shield"),
    ],
)
def test_even_a_veteran_has_only_what_the_catalogues_list(system, part, at):
    table = Table(system)
    with refused("unknown") as caught:
        table.create("jo", {**table.system.stock_sheet, **part}, veteran=True)
    assert list(caught.value.fields) == [at]


def test_copies_are_numbered_on_from_the_last(table):
    table.do("copy_character", character="orc", count=2)
    assert table.do("copy_character", character="orc", count=2)["characters"] == ["orc-3", "orc-4"]
    assert table.sheet("orc-4") == table.sheet("orc") | {"key": "orc-4", "name": "Orc 4"}
    with refused("invalid"):
        table.do("copy_character", character="jo")


def test_the_retired_neither_act_nor_age(table):
    table.do("retire", character="jo")
    table.do("pass_time", years=5)
    with refused("incapacitated"):
        table.do("check", character="jo", skill="law")
    table.do("retire", character="jo", retired=False)
    assert table.sheet("jo")["age"] == 30


def test_a_condition_that_follows_from_the_sheet_cannot_be_lifted(table):
    table.do("wound", character="jo", damage=5)
    with refused("not_now"):
        table.do("set_condition", character="jo", condition="coma", active=False)


def test_only_a_player_character_changes_hands(table):
    table.do("reassign", character="jo", player=3)
    assert table.sheet("jo")["player"] == 3
    with refused("invalid"):
        table.do("reassign", character="orc", player=3)
