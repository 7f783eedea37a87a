import pytest


@pytest.fixture
def story(game):
    """Two game sessions in one adventure. The entries' numbers are attributes."""
    gm = game.gm
    game.create("max")
    game.adventure = gm.seq("start_adventure", title="The reactor")
    game.first = gm.seq("start_session", number=41, date="2026-03-07", present=["jo"])
    game.hit = gm.seq("check", character="jo", skill="driving", difficulty=4, dice={"check": [6]}, note="Élan record")
    game.wound = gm.seq("wound", character="jo", damage=2)
    gm.do("end_session")
    game.second = gm.seq("start_session")
    game.miss = gm.seq("check", character="max", skill="shooting", difficulty=20)
    game.step = gm.seq("end_adventure", awards={"jo": 1}) + 1
    game.run_jobs()
    return game


def found(person, query, **headers):
    return [
        entry["seq"] for entry in person.api.get(f"{person.root}entries/?{query}", headers=headers).json()["results"]
    ]


@pytest.mark.parametrize("order", ["oldest", "newest"])
@pytest.mark.parametrize("query", ["", "character=jo&"])
def test_following_next_walks_the_log_once(story, order, query):
    page, seen = story.p2.get(f"entries/?{query}limit=2&order={order}"), []
    while seen.extend(entry["seq"] for entry in page["results"]) or page["next"]:
        page = story.p2.api.get(page["next"]).json()
    assert seen == sorted(found(story.p2, query), reverse=order == "newest")
    assert len(seen) > 4


def test_the_log_is_filtered(story):
    story.gm.do("undo", entry=story.wound, reason="no")
    assert found(story.p2, "outcome=success") == [story.hit]
    assert found(story.p2, "outcome=failure&character=max") == [story.miss]
    assert found(story.p2, "status=undone") == [story.wound]
    assert found(story.p2, f"session={story.first}") == list(range(story.first, story.second))
    assert found(story.p2, f"adventure={story.adventure}") == list(range(story.adventure, story.step + 1))


def test_search_finds_notes_names_and_terms_in_either_language(story):
    assert found(story.p2, "search=élan") == [story.hit]
    assert found(story.p2, "search=max+shooting") == [story.miss]
    assert story.hit in found(story.p2, "search=condui", **{"Accept-Language": "fr"})
    assert found(story.p2, "search=%25") == []


def test_game_sessions_are_numbered_from_any_start_and_dated_after_the_fact(story):
    story.gm.do("amend", entry=story.second, changes={"date": "2026-03-21"}, reason="it was a Saturday")
    sessions = story.p2.get("sessions/")["results"]
    assert [(it["number"], it["date"], it["present"]) for it in sessions] == [
        (41, "2026-03-07", {"jo": "Jo"}),
        (42, "2026-03-21", {}),
    ]


def test_the_table_writes_the_recap_together(story):
    path = f"sessions/{story.first}/recap/"
    spectator = story.join("watcher", "spectator")
    for person, status in ((story.p1, 200), (spectator, 403)):
        assert person.api.put(person.root + path, {"text": "We won."}, "application/json").status_code == status
    assert spectator.get(path) == {"text": "We won."}


def test_growth_has_a_point_for_each_game_session(story):
    growth = story.p1.get("characters/jo/growth/")
    series = {(line["field"], line["key"]): line["values"] for line in growth["series"]}
    assert [point["session"] for point in growth["points"]] == [None, 41, 42]
    assert (series["skills", "driving"], series["hit_points", None]) == ([0, 0, 1], [6, 4, 4])


def test_each_change_between_two_points_names_its_cause(story):
    changes = story.p1.get(f"characters/jo/changes/?start={story.first}")["results"]
    causes = {(change["field"], change["key"]): change["causes"] for change in changes}
    assert (causes["skills", "driving"], causes["hit_points", None]) == ([story.step], [story.wound])


def test_an_audit_shows_what_an_entry_led_to_and_who_corrected_it(story):
    later = story.gm.seq("exert", character="jo", fatigue=1, cause=story.hit)
    dispute = story.p2.seq("dispute", entry=story.hit, reason="hm")
    amend = story.gm.seq("amend", entry=story.hit, changes={"difficulty": 5}, reason="wet road")
    audit = story.p1.get(f"entries/{story.hit}/audit/")
    related = [[entry["seq"] for entry in audit[name]] for name in ("led_to", "disputes", "corrections")]
    assert (audit["ok"], related, audit["throws"][0]["faces"]) == (True, [[later], [dispute], [amend]], [6])


def test_the_preview_of_a_check_gives_its_exact_odds(story):
    odds = story.p1.preview("check", character="jo", characteristic="spirit", difficulty=9)["odds"]
    assert odds["success"]["fraction"] == "1/216"


def test_odds_never_round_to_a_certainty(story):
    story.gm.do("adjust", character="jo", changes={"skills": {"law": 6}}, reason="a genius")
    odds = story.p1.preview("check", character="jo", skill="law", difficulty=1)["odds"]
    assert (odds["success"]["percent_text"], odds["grades"][0]["percent_text"]) == ("> 99.9", "< 0.1")


def test_a_flag_in_the_query_is_true_false_or_refused(story):
    story.gm.do("undo", entry=story.wound, reason="no")
    for flag, left in (("true", 4), ("1", 4), ("false", 6), ("0", 6), ("no", 6), ("", 6)):
        assert story.p1.sheet("jo", f"at={story.wound}&as_seen={flag}")["hit_points"]["current"] == left
    assert list(story.p1.get("characters/jo/?as_seen=perhaps", 400)["fields"]) == ["as_seen"]
    assert list(story.p1.get("disputes/?open=perhaps", 400)["fields"]) == ["open"]


def test_the_reply_to_an_amend_says_that_the_roll_is_still_disputed(story):
    dispute = story.p2.seq("dispute", entry=story.hit, reason="hm")
    amend = story.gm.do("amend", entry=story.hit, changes={"difficulty": 5}, reason="wet road")
    assert (amend["dispute"], amend) == (dispute, story.gm.entry(amend["seq"]))
