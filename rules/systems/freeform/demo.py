"""The Lantern Watch: a home-made game, described in the options and played over twenty-four years."""

import datetime

from rules.stage import Stage

STATS = {"might": ("Might", "Vigueur"), "grace": ("Grace", "Adresse"), "lore": ("Lore", "Savoir")}
GAME = {
    "stats": {key: {"name": en, "name_fr": fr, "cap": 5, "cost": "2*(@stat+1)"} for key, (en, fr) in STATS.items()},
    "tracks": {
        "health": {"name": "Health", "name_fr": "Santé", "daily": 1, "thresholds": {"hurt": 4, "out_of_action": 0}},
        "nerve": {"name": "Nerve", "name_fr": "Sang-froid", "start": 6, "daily": 2, "thresholds": {"shaken": 2}},
    },
    "conditions": {"hurt": {"name": "hurt", "name_fr": "blessé"}, "shaken": {"name": "shaken", "name_fr": "ébranlé"}},
    "rolls": {
        "deed": {"name": "Deed", "name_fr": "Exploit", "expression": "2d6+@stat", "difficulty": "8"},
        "courage": {"name": "Courage", "expression": "d8", "succeeds": "under", "difficulty": "@nerve"},
    },
    "usual_roll": "deed",
    "initiative": "d6+@grace",
    "levels": [{"experience": needed, "tracks": {"health": 2}} for needed in (8, 20, 40)],
    "age_classes": {
        "young": {"name": "Young", "name_fr": "Jeune", "from_age": 0},
        "seasoned": {"name": "Seasoned", "name_fr": "Aguerri", "from_age": 35, "changes": {"stats": {"lore": 1}}},
        "grey": {"name": "Grey", "name_fr": "Grisonnant", "from_age": 55, "changes": {"stats": {"might": -1}}},
    },
}
WATCH = (
    ("hester", "Hester Marsh", 24, {"might": 1, "grace": 3, "lore": 1}),
    ("bram", "Bram Tallow", 41, {"might": 3, "grace": 1, "lore": 1}),
    ("wick", "Little Wick", 17, {"might": 1, "grace": 2, "lore": 2}),
)
ADVENTURES = (
    ("The Drowned Bell", "Bell-ringer", "A bell rang under the harbour, and the Watch went down to stop it."),
    ("Salt in the Wells", "Brine Hag", "Every well turned bitter. The trail led to the old salt pans."),
    ("The Last Lamp", "Moth King", "The lamps went out street by street, until only the lighthouse was left."),
)


def play(stage: Stage) -> None:
    stage.open("The Lantern Watch", GAME)
    players = {}
    for player, (key, name, age, stats) in zip(stage.players, WATCH, strict=False):
        stage.do("create_character", character=key, name=name, age=age, player=player, sheet={"stats": stats})
        players[key] = player
    for number, (title, foe, recap) in enumerate(ADVENTURES):
        date = datetime.date(2025, 9, 5) + datetime.timedelta(weeks=3 * number)
        session = stage.do("start_session", title=title, date=date.isoformat(), present=list(players))
        stage.do("start_adventure", title=title)
        _investigate(stage, players)
        _fight(stage, players, foe)
        stage.do("end_adventure", awards={key: stage.pick((8, 9, 10)) for key in players})
        for key, player in players.items():
            stats = stage.sheet(key)["stats"]
            stage.do("advance", by=player, character=key, stat=min(stats, key=stats.get))
        stage.do("pass_time", years=8)
        stage.do("end_session")
        stage.recap(session, recap)


def _investigate(stage: Stage, players: dict[str, int]) -> None:
    for key, player in players.items():
        for stat in STATS:
            stage.do("check", by=player, character=key, stat=stat, difficulty=stage.pick((7, 8, 10)))
        if not stage.result(stage.do("check", by=player, character=key, roll="courage"))["success"]:
            stage.do("wound", character=key, track="nerve", amount=stage.pick((2, 4)))


def _fight(stage: Stage, players: dict[str, int], name: str) -> None:
    sheet = {"stats": {"might": 3, "grace": 2}, "tracks": {"health": 14}}
    foe = stage.result(stage.do("create_character", name=name, npc=True, sheet=sheet))["character"]
    stage.do("start_encounter", title=f"The {name}", characters=[*players, foe])
    for _ in range(2):
        for key, player in players.items():
            if "out_of_action" in (*stage.sheet(key)["conditions"], *stage.sheet(foe)["conditions"]):
                continue
            if stage.result(stage.do("check", by=player, character=key, stat="might"))["success"]:
                blow = stage.do("roll", by=player, character=key, expression="d6! + @might")
                stage.do("wound", character=foe, track="health", amount=stage.result(blow)["total"], visibility="table")
            else:
                stage.do("wound", character=key, track="health", amount=stage.pick((2, 3, 6)))
        stage.do("next_round")
    stage.do("end_encounter")
