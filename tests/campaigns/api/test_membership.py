from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns.models import Invite


def invite(game, **fields):
    return game.gm.post("invites/", fields).json()["code"]


def accept(person, code):
    return person.api.post(f"/api/v1/invites/{code}/accept/")


def start(person, **fields):
    return person.api.post("/api/v1/campaigns/", {"name": "New", "system": "syrege", **fields}, "application/json")


def test_whoever_starts_a_campaign_is_its_gm(game):
    campaign = start(game.outsider, options={"fatigue": False}).json()
    assert (campaign["role"], campaign["options"]["fatigue"]) == ("gm", False)
    assert [seat["id"] for seat in game.outsider.api.get("/api/v1/campaigns/").json()["results"]] == [campaign["id"]]
    assert start(game.p1).status_code == 403


@pytest.mark.parametrize("bad", [{"system": "chess"}, {"name": " "}, {"options": {"colour": 1}}, {"options": []}])
def test_a_refused_campaign_leaves_nothing(game, bad):
    assert start(game.outsider, **bad).json()["code"] == "invalid"
    assert game.outsider.api.get("/api/v1/campaigns/").json()["results"] == []


def test_an_invite_seats_an_account_once(game):
    code = invite(game, role="spectator")
    first, again = accept(game.outsider, code), accept(game.outsider, code)
    assert (first.status_code, again.status_code, first.json()["member"]) == (201, 200, 5)
    assert game.outsider.get("")["role"] == "spectator"


def test_only_a_gm_invites(game):
    assert game.p1.post("invites/", {"role": "gm"}).status_code == 403
    game.p1.get("invites/", 403)


def test_an_invite_can_expire_be_revoked_or_be_used_up(game):
    expired, revoked, for_a_gm = invite(game), invite(game), invite(game, role="gm")
    Invite.objects.filter(code=expired).update(expires=timezone.now() - timedelta(seconds=1))
    assert game.gm.api.delete(f"{game.gm.root}invites/{revoked}/").status_code == 204
    assert accept(game.outsider, for_a_gm).status_code == 201
    assert [accept(game.p1, code).status_code for code in (expired, revoked, for_a_gm)] == [404] * 3


def test_a_removed_member_loses_all_access_and_cannot_reuse_a_link(game):
    code = invite(game)
    game.gm.do("remove_member", member=game.p1.number)
    game.p1.get("characters/jo/", 404)
    assert game.p1.refusal("roll", expression="1d6") == "not_found"
    assert accept(game.p1, code).status_code == 404
    assert accept(game.p1, invite(game)).json()["member"] == 5
    game.p1.get("characters/jo/", 404)


def test_a_campaign_keeps_a_gm(game):
    assert (
        game.gm.refusal("remove_member", member=1)
        == game.gm.refusal("change_role", member=1, role="player")
        == "not_now"
    )
    game.gm.do("change_role", member=game.p1.number, role="gm")
    game.gm.do("change_role", member=1, role="player")
    assert game.gm.refusal("pass_time", days=1) == "forbidden"
    assert game.p1.member.user.is_staff


def test_a_vacant_seat_comes_with_its_characters(game):
    assert game.gm.post("invites/", {"seat": 2}).json()["code"] == "unknown"
    game.p1.user.delete()
    assert accept(game.outsider, invite(game, seat=2)).json()["member"] == 2
    assert game.outsider.sheet("jo")["player"] == 2
