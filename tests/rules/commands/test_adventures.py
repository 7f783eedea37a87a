import datetime

import pytest

from tests.rules.table import Table, refused


def test_game_sessions_count_on_from_any_number_and_default_to_today(table):
    table.do("start_session", number=120, date="2019-05-04", present=["jo"])
    assert table.sentences[-1] == "Game session 120 begins (2019-05-04). With Jo."
    table.do("start_session")
    assert (table.campaign.session.number, table.campaign.session.date) == (121, datetime.date(2026, 3, 7))


def test_only_those_who_exist_are_present(table):
    with refused("unknown"):
        table.do("start_session", present=["nobody"])


@pytest.mark.parametrize("tag", ["end_session", "end_adventure"])
def test_what_has_not_begun_cannot_end(table, tag):
    with refused("not_now"):
        table.do(tag)


def test_there_is_one_adventure_at_a_time(table):
    table.do("start_adventure", title="One")
    with refused("not_now"):
        table.do("start_adventure", title="Two")


@pytest.mark.parametrize("awards", [{"orc": 1}, {"jo": -1}])
def test_awards_are_for_player_characters_and_never_negative(table, awards):
    table.do("start_adventure", title="One")
    with refused("out_of_range"):
        table.do("end_adventure", awards=awards)


def test_a_progression_step_reports_what_it_did_and_is_taken_once(table):
    table.do("start_adventure", title="One")
    table.do("award", character="jo", skill="law", crosses=1)
    table.do("end_adventure", awards={"jo": 0})
    assert table.sentences[-1] == "Progression of Jo. Skills: Law 0 → 1. Crosses: Law 1 → 0."
    with refused("not_now"):
        table.do("progression", character="jo", after=table.cause)


def test_time_ages_the_party_and_not_the_npcs(table):
    table.create("elf", npc=True, age=30)
    table.do("pass_time", years=1, days=2)
    assert (table.sheet("jo")["age"], table.sheet("elf")["age"], table.campaign.day) == (31, 30, 367)
    assert table.sentences[-1] == "Time passes: 1 year, 2 days."
    with refused("out_of_range"):
        table.do("pass_time")


def test_house_rules_are_told_row_by_row():
    levels = [{"experience": 8, "tracks": {"health": 2}}, {"experience": 20}]
    table = Table("freeform", stats={"luck": {}}, levels=levels)
    assert table.sentences[-1] == (
        "House rules change. Stats: luck. Levels: (Tracks [health 2], Experience needed 8), (Experience needed 20)."
    )
    table.do("set_options", options={"stats": {"luck": None}})
    assert (table.sentences[-1], table.campaign.options.stats) == ("House rules change. Stats: luck (withdrawn).", {})
