from hashlib import sha256

from campaigns.log.membership import renew_seeds
from campaigns.log.verify import verify_campaign


def test_an_open_roll_discloses_the_seed_that_was_promised(game):
    promised = sha256(bytes.fromhex(game.p1.member.seed)).hexdigest()
    assert promised.encode() in game.p2.archive()
    roll = game.p1.do("roll", expression="3d6", nonce="mine")
    audit = game.p2.get(f"entries/{roll['seq']}/audit/")
    assert (roll["dice_source"], audit["dice"]) == ("committed", "ok")
    assert (audit["seed"]["commitment"], audit["seed"]["nonce"]) == (promised, "mine")


def test_an_unused_seed_never_leaves_the_server(game):
    game.p1.do("roll", expression="3d6", nonce="mine")
    assert game.p1.member.seed.encode() not in game.gm.archive()


def test_a_seed_is_kept_when_nothing_is_drawn_from_it(game):
    seed = game.p1.member.seed
    game.p1.do("acquire", character="jo", item="rope", nonce="a")
    assert game.p1.refusal("check", character="jo", skill="juggling", difficulty=3, nonce="b") == "unknown"
    assert game.p1.do("roll", expression="1d6", nonce="c", visibility="private")["dice_source"] == "server"
    assert game.p1.do("roll", expression="1d6")["dice_source"] == "server"
    assert game.p1.member.seed == seed


def test_commitments_outlive_corrections_and_renewals(game):
    game.gm.do("undo", entry=game.p1.seq("roll", expression="1d6", nonce="a"), reason="no")
    game.p1.do("roll", expression="1d6", nonce="a")
    renew_seeds(game.id)
    last = game.p1.seq("roll", expression="1d6", nonce="a")
    assert verify_campaign(game.id).head == last
