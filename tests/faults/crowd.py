"""Sixteen clients at one table, which both databases must stand."""

import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from tests.faults.table import ROLL

CLIENTS = 16
HEROES = ("ada", "bob", "cyd", "dan")
HERO_POINTS = 3


def assert_a_crowd_is_served_in_turn(table):
    """In each round, all sixteen at once spend one hero's points, repeat one request, and roll for themselves."""
    for hero in HEROES:
        table.create(hero)
    before = len(table.entries())
    together = threading.Barrier(CLIENTS, timeout=120)

    def play(client):
        replies = []
        for hero in HEROES:
            spend = {"type": "check", "character": hero, "skill": "shooting", "difficulty": 5, "hero": {"add": 1}}
            for kind, command, key in (("spend", spend, None), ("twin", ROLL, hero), ("own", ROLL, f"{client}{hero}")):
                together.wait()
                replies.append((kind, *table.send(command, key)))
        return replies

    with ThreadPoolExecutor(CLIENTS) as pool:
        replies = [reply for played in pool.map(play, range(CLIENTS)) for reply in played]

    rounds = len(HEROES)
    assert Counter((kind, status, body.get("code")) for kind, status, body in replies) == {
        ("spend", 201, None): rounds * HERO_POINTS,
        ("spend", 422, "not_enough"): rounds * (CLIENTS - HERO_POINTS),
        ("twin", 201, None): rounds,
        ("twin", 200, None): rounds * (CLIENTS - 1),
        ("own", 201, None): rounds * CLIENTS,
    }
    assert [table.get(f"characters/{hero}/")["hero_points"] for hero in HEROES] == [0] * rounds
    logged = table.assert_whole()[before:]
    assert len(logged) == rounds * (HERO_POINTS + 1 + CLIENTS)
    assert {body["hash"] for _, status, body in replies if status < 300} == {entry["hash"] for entry in logged}
