"""Bad input gets a named error, in the user's language, and writes nothing."""

import pytest
from django.test import Client

from campaigns.models import Token

WOUND = '{"type": "wound", "character": "jo", %s}'


@pytest.mark.parametrize(
    "body",
    [
        "",
        "[]",
        "{",
        "null",
        b"\xff\xfe",
        "[" * 100_000,
        '{"type": ["check"]}',
        '{"type": "roll", "expression": "1d6", "note": "\\u0000"}',
        '{"type": "roll", "expression": "1d6", "note": "\\ud800"}',
        '{"type": "set_options", "options": ' + '{"a":' * 50 + "1" + "}" * 51,
        *(
            WOUND % f'"damage": {value}'
            for value in ('"NaN"', "1e999999", "1e-999999", "0.00001", "true", "9" * 5000, '"2"')
        ),
        WOUND % '"damage": 1, "dice": {"check": [1.5]}',
        WOUND % '"damage": 1, "colour": "red"',
    ],
    ids=range(19),
)
def test_a_malformed_command_is_invalid(game, body):
    head = game.campaign.head
    for route in ("commands/", "commands/preview/"):
        reply = game.gm.api.post(game.gm.root + route, body, "application/json")
        assert (reply.status_code, reply.json()["code"]) == (400, "invalid")
    assert game.campaign.head == head


def test_every_fault_is_named_by_its_field(game):
    reply = game.gm.post("commands/", {"type": "wound", "damage": "much", "colour": 1}).json()
    assert reply["fields"].keys() == {"character", "damage", "colour"}


def test_errors_and_sentences_come_in_the_language_asked_for(game):
    french = {"Accept-Language": "fr"}
    assert "est obligatoire" in game.gm.post("commands/", {"type": "wound"}, **french).json()["detail"]
    assert "Le temps passe" in game.gm.post("commands/", {"type": "pass_time", "days": 2}, **french).json()["summary"]


def test_a_huge_request_is_too_large(game):
    reply = game.gm.post("commands/", {"type": "roll", "expression": "1d6", "note": "x" * 300_000})
    assert (reply.status_code, reply.json()["code"]) == (413, "too_large")


@pytest.mark.parametrize(
    "path",
    [
        "entries/?after=x",
        "entries/?limit=0",
        "entries/?character=%00",
        "entries/?status=odd",
        "characters/jo/?at=-1",
        f"jobs/?offset={10**30}",
    ],
)
def test_a_bad_query_is_invalid(game, path):
    assert game.gm.get(path, 400)["code"] == "invalid"


@pytest.mark.parametrize(
    "path",
    [
        f"entries/{10**30}/",
        f"entries/{10**30}/audit/",
        "characters/jo/?at=999",
        "characters/jo/?at=1",
        "nothing/",
        "sessions/5/recap/",
    ],
)
def test_what_is_not_there_is_not_found(game, path):
    assert game.gm.get(path, 404)["code"] == "not_found"


def test_a_token_is_stored_hashed_and_can_be_revoked(game):
    issued = game.p1.api.post("/api/v1/tokens/", {"name": "bot"}, "application/json").json()
    bot = Client(headers={"Authorization": f"Bearer {issued['token']}"})
    assert issued["token"] not in str(list(Token.objects.values()))
    assert bot.get(game.p1.root).status_code == 200
    assert game.p2.api.delete(f"/api/v1/tokens/{issued['id']}/").status_code == 404
    assert game.p1.api.delete(f"/api/v1/tokens/{issued['id']}/").status_code == 204
    for client in (bot, Client()):
        reply = client.get(game.p1.root)
        assert (reply.status_code, reply.json()["code"]) == (401, "unauthenticated")


def test_a_browser_login_needs_its_csrf_token_to_write(game):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(game.gm.user)
    assert browser.get(game.gm.root).status_code == 200
    reply = browser.post(game.gm.root + "commands/", {"type": "pass_time", "days": 1}, "application/json")
    assert (reply.status_code, reply.json()["code"]) == (403, "forbidden")
