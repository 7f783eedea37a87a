from fractions import Fraction
from itertools import product

import pytest

from rules.systems.freeform.demo import GAME
from tests.rules.table import Rehearsal, Table, refused


@pytest.fixture
def bare():
    table = Table("freeform")
    table.create("a", {"stats": {"strength": 3}, "tracks": {"hp": 12}})
    return table


@pytest.fixture
def watch():
    table = Table("freeform", **GAME)
    table.create("a", {"stats": {"might": 2, "grace": 1}}, age=30)
    return table


def finish_adventure(table, experience):
    table.do("start_adventure", title="T")
    table.do("end_adventure", awards={"a": experience})


def test_with_no_options_any_name_will_do(bare):
    bare.do("wound", character="a", track="hp", amount=5)
    sheet = bare.sheet("a")
    assert (sheet["stats"], sheet["tracks"]) == ({"strength": 3}, {"hp": {"current": 7, "max": 12}})
    with refused("unknown"):
        bare.do("wound", character="a", track="mana", amount=1)


def test_healing_stops_at_full_but_records_what_was_asked(bare):
    bare.do("wound", character="a", track="hp", amount=2)
    bare.do("heal", character="a", track="hp", amount=9)
    assert bare.events[0].amount == 9
    assert bare.sheet("a")["tracks"]["hp"]["current"] == 12


def test_a_described_game_fills_in_usual_values_and_refuses_other_names(watch):
    assert watch.sheet("a")["stats"] == {"might": 2, "grace": 1, "lore": 0}
    assert watch.sheet("a")["tracks"]["nerve"] == {"current": 6, "max": 6}
    for sheet in ({"stats": {"luck": 1}}, {"tracks": {"mana": 1}}):
        with refused("unknown"):
            watch.create("b", sheet)


def test_only_a_veteran_starts_above_a_cap(watch):
    with refused("out_of_range"):
        watch.create("b", {"stats": {"might": 6}})
    assert watch.create("b", {"stats": {"might": 6}}, veteran=True)["stats"]["might"] == 6


def test_conditions_follow_thresholds_and_days_heal(watch):
    watch.do("wound", character="a", track="health", amount=10)
    assert watch.sheet("a")["conditions"] == ["hurt", "out_of_action"]
    with refused("incapacitated"):
        watch.do("check", character="a")
    watch.do("pass_time", days=4)
    assert watch.sheet("a")["conditions"] == ["hurt"]
    watch.do("pass_time", days=1)
    assert watch.sheet("a")["conditions"] == []


def test_the_dead_cannot_be_healed(bare):
    bare.do("set_options", options={"tracks": {"hp": {"thresholds": {"dead": -3}}}})
    bare.do("wound", character="a", track="hp", amount=15)
    with refused("incapacitated"):
        bare.do("heal", character="a", track="hp", amount=5)


@pytest.mark.parametrize(
    ("fields", "faces", "expected"),
    [
        ({"stat": "might"}, [3, 3], (8, 8, True)),
        ({"stat": "grace"}, [3, 3], (7, 8, False)),
        ({"stat": "grace", "modifier": 2, "difficulty": 9}, [3, 3], (9, 9, True)),
        ({"roll": "courage"}, [6], (6, 6, True)),
        ({"roll": "courage"}, [7], (7, 6, False)),
        ({"roll": "courage", "modifier": 1}, [7], (7, 7, True)),
        ({"roll": "percentile", "stat": "might"}, [2], (2, 2, True)),
    ],
)
def test_a_named_roll_succeeds_at_its_difficulty_and_a_bonus_always_helps(watch, fields, faces, expected):
    result = watch.do("check", character="a", dice={"check": faces}, **fields)
    assert (result["total"], result["difficulty"], result["success"]) == expected


def test_a_check_needs_a_known_roll_a_known_stat_and_a_difficulty(bare):
    bare.do("set_options", options={"rolls": {"lift": {"expression": "1d20+@strength"}}})
    for code, fields in (("unknown", {"roll": "x"}), ("unknown", {"stat": "x"}), ("invalid", {"roll": "lift"})):
        with refused(code):
            bare.do("check", character="a", **fields)


def test_a_call_is_resolved_as_that_check(watch):
    watch.do("call", character="a", roll="courage")
    assert watch.do("resolve", character="a", kind="call", dice={"check": [2]})["success"]


@pytest.mark.parametrize(
    ("expression", "dice", "value"),
    [
        ("3d6+@strength", 3, lambda faces: sum(faces) + 3),
        ("4d6kh3", 4, lambda faces: sum(faces) - min(faces)),
        ("(3d6>=5)*6", 3, lambda faces: 6 * sum(face >= 5 for face in faces)),
        ("d6ro1*3", 2, lambda faces: 3 * (faces[1] if faces[0] == 1 else faces[0])),
        ("d6!", 2, lambda faces: 12 if faces == (6, 6) else 0),
    ],
)
def test_odds_match_a_count_of_every_throw(bare, expression, dice, value):
    bare.do("set_options", options={"rolls": {"r": {"expression": expression, "difficulty": "12"}}})
    wins = sum(value(faces) >= 12 for faces in product(range(1, 7), repeat=dice))
    assert bare.odds(character="a", roll="r").success == Fraction(wins, 6**dice)


@pytest.mark.parametrize(
    ("code", "options"),
    [
        ("invalid", {"rolls": {"r": {"expression": "4d6k3"}}}),
        ("invalid", {"rolls": {"r": {"expression": "500d6"}}}),
        ("invalid", {"stats": {"s": {"cost": "d6"}}}),
        ("invalid", {"initiative": "d" * 3}),
        ("unknown", {"usual_roll": "r"}),
        ("unknown", {"stats": {"s": {}}, "levels": [{"experience": 1, "stats": {"typo": 1}}]}),
        ("out_of_range", {"levels": [{"experience": 5}, {"experience": 5}]}),
    ],
)
def test_a_game_that_does_not_hold_together_is_refused(bare, code, options):
    with refused(code):
        bare.do("set_options", options=options)


def test_initiative_counts_as_zero_for_a_sheet_that_it_does_not_fit(bare):
    bare.do("set_options", options={"initiative": "d6+@strength"})
    bare.create("b")
    bare.do("start_encounter", characters=["a", "b"], dice={"initiative:a": [2]})
    assert [(fighter.key, *fighter.initiative) for fighter in bare.campaign.encounter.fighters] == [("a", 5), ("b", 0)]


def test_without_a_house_price_the_player_names_the_cost(bare):
    bare.do("award", character="a", experience=5)
    with refused("invalid"):
        bare.do("advance", character="a", stat="strength")
    bare.do("advance", character="a", stat="swimming", cost=4)
    assert bare.sheet("a")["stats"] == {"strength": 3, "swimming": 1}
    assert bare.sheet("a")["experience"] == {"earned": 5, "spent": 4, "available": 1}
    with refused("not_enough"):
        bare.do("advance", character="a", stat="strength", cost=2)


def test_a_house_price_comes_first_and_a_stat_stops_at_its_cap(watch):
    watch.do("award", character="a", experience=100)
    assert [watch.do("advance", character="a", stat="might", cost=0)["cost"] for _ in range(3)] == [6, 8, 10]
    with refused("out_of_range"):
        watch.do("advance", character="a", stat="might")


def test_the_progression_job_gives_each_level_once(watch):
    for experience, level in ((7, 1), (13, 3), (0, 3), (500, 4)):
        finish_adventure(watch, experience)
        sheet = watch.sheet("a")
        assert (sheet["level"], sheet["tracks"]["health"]["max"]) == (level, 8 + 2 * level)


def test_the_ageing_job_applies_each_class_entered_since_creation(watch):
    watch.create("b", age=40)
    watch.create("ageless")
    watch.do("pass_time", years=4)
    assert watch.sheet("a")["age_class"] == "young"
    watch.do("pass_time", years=21)
    watch.do("pass_time", years=1)
    assert (watch.sheet("a")["age_class"], watch.sheet("a")["stats"]) == ("grey", {"might": 1, "grace": 1, "lore": 1})
    assert watch.sheet("b")["stats"] == {"might": -1, "grace": 0, "lore": 0}
    assert watch.sheet("ageless")["age_class"] is None


def test_adjust_takes_tracks_as_the_sheet_shows_them(bare):
    changes = {"tracks": {"hp": {"current": 4, "max": 15}, "mana": 3}}
    bare.do("adjust", character="a", changes=changes, reason="A curse")
    assert bare.sheet("a")["tracks"] == {"hp": {"current": 4, "max": 15}, "mana": {"current": 3, "max": 3}}
    with refused("invalid"):
        bare.do("adjust", character="a", changes={"tracks": {"hp": {"current": "x"}}}, reason="A slip")


def test_the_demo_shows_levels_and_age_classes():
    stage = Rehearsal("freeform")
    Table("freeform").system.demo(stage)
    assert 100 <= stage.table.place <= 200
    assert (stage.sheet("bram")["level"], stage.sheet("bram")["age_class"]) == (3, "grey")
