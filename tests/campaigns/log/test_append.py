import pytest
from django.db import DatabaseError, connection, transaction
from django.test.utils import CaptureQueriesContext

from campaigns.log.purge import purge
from campaigns.log.verify import verify_campaign
from campaigns.models import Campaign, Entry, Mention
from tests.campaigns.cast import Game

CHECK = {"type": "check", "character": "jo", "skill": "shooting", "difficulty": 6}


@pytest.mark.parametrize("change", [lambda rows: rows.update(body="{}"), lambda rows: rows.delete()])
def test_the_database_refuses_to_change_an_entry(game, change):
    with pytest.raises(DatabaseError, match="append-only"), transaction.atomic():
        change(Entry.objects.filter(seq=2))


def test_purging_takes_one_campaign_and_leaves_the_others_protected(game):
    other = Game()
    purge(game.id)
    assert list(Campaign.objects.values_list("pk", flat=True)) == [other.id]
    assert not Mention.objects.filter(campaign=game.id)
    assert verify_campaign(other.id).head == 4
    with pytest.raises(DatabaseError), transaction.atomic():
        Entry.objects.all().delete()


def test_a_repeated_key_gets_the_first_entry(game):
    first, again = (game.p1.post("commands/", CHECK, **{"Idempotency-Key": "k"}) for _ in range(2))
    assert (first.status_code, again.status_code) == (201, 200)
    assert first.json() == again.json()


def test_a_key_belongs_to_one_member_and_one_command(game):
    key = {"Idempotency-Key": "k"}
    game.p1.post("commands/", CHECK, **key)
    assert game.p1.post("commands/", CHECK | {"difficulty": 7}, **key).json()["code"] == "key_reused"
    assert game.gm.post("commands/", CHECK, **key).status_code == 201


def test_a_repeated_correction_gets_its_first_entry(game):
    undo = {"type": "undo", "entry": game.gm.seq("wound", character="jo", damage=1), "reason": "no"}
    replies = [game.gm.post("commands/", undo, **{"Idempotency-Key": "k"}) for _ in range(2)]
    assert [reply.status_code for reply in replies] == [201, 200]


def test_expect_refuses_once_the_log_has_moved_on(game):
    head = game.campaign.head
    game.gm.do("roll", expression="1d6", expect=head)
    assert game.gm.refusal("roll", expression="1d6", expect=head) == "stale"


def test_an_entry_keeps_the_name_of_its_day(game):
    wound = game.gm.seq("wound", character="jo", damage=1)
    game.gm.do("adjust", character="jo", changes={"name": "Joanna"}, reason="married")
    assert game.gm.entry(wound)["characters"] == {"jo": "Jo"}


def test_a_roll_takes_as_many_queries_in_a_longer_log(game):
    def queries():
        with CaptureQueriesContext(connection) as made:
            game.p1.do("check", character="jo", characteristic="spirit", difficulty=6, nonce="n")
        return len(made)

    early = queries()
    for _ in range(40):
        game.gm.do("transact", character="jo", amount=1)
    assert queries() == early


def test_the_faces_of_a_quick_string_go_to_the_throws_in_order(game):
    entry = game.gm.do("roll", expression="2d6+1d20", faces="25 17")
    assert (entry["dice"], entry["dice_source"], entry["result"]["total"]) == ({"roll": [2, 5, 17]}, "typed", 24)


def test_missing_dice_are_named_so_that_a_form_can_ask(game):
    reply = game.gm.post("commands/", CHECK | {"dice": {}}).json()
    assert [reply[name] for name in ("code", "purpose", "count", "sides")] == ["dice_needed", "check", 2, 6]
    assert (
        game.gm.post("commands/", CHECK | {"dice": {"check": [6]}, "draw_rest": True}).json()["dice_source"] == "mixed"
    )
