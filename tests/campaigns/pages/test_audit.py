import json

from campaigns.reading.audit import audit
from campaigns.reading.reader import Reader
from tests.campaigns.pages.browsing import get, seqs, words


def test_the_audit_shows_the_inputs_the_arithmetic_and_the_evidence(game):
    seq = game.p1.seq("check", character="jo", skill="shooting", nonce="my-share")
    found, page = audit(Reader(game.p1.member), seq), words(get(game.p1, f"log/{seq}/"))
    assert "This entry checks out" in page
    assert "nobody chose them" in page
    assert "Jo Shooting (Skills) 2" in page
    assert found.steps
    for shown in (*found.steps, found.link.previous, found.link.hash, found.seed.seed, found.seed.commitment):
        assert " ".join(shown.split())[1:] in page
    assert "{" not in page
    assert "Shooting (Skills)" not in get(game.p2, f"log/{seq}/")


def test_the_audit_does_not_vouch_for_typed_dice(game):
    page = get(game.p1, f"log/{game.gm.seq('roll', expression='1d6', dice={'roll': [6]})}/")
    assert "nothing can prove how they were rolled" in page
    assert "nobody chose them" not in page


def test_the_audit_lists_corrections_and_disputes(game):
    roll = game.p1.seq("roll", expression="1d6")
    dispute = game.p2.seq("dispute", entry=roll, reason="out of turn")
    undo = game.gm.seq("undo", entry=roll, reason="so it was")
    assert set(seqs(get(game.p3, f"log/{roll}/"))) == {roll, dispute, undo}


def test_a_player_downloads_a_sealed_archive_and_is_given_the_hash_to_keep(game):
    secret = game.gm.do("roll", expression="1d6", visibility="gm", note="the ambush")
    assert secret["hash"] in get(game.p1, "archive/")
    archive = b"".join(game.p1.browser().get(f"/c/{game.id}/archive/download/").streaming_content)
    assert b"ambush" not in archive
    assert secret["hash"] in [json.loads(line).get("hash") for line in archive.splitlines()[1:]]
