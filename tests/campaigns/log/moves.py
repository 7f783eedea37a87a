"""What many tests of corrections start with."""


def drive(game, face):
    return game.gm.seq("check", character="jo", skill="driving", difficulty=4, dice={"check": [face]})


def undo(game, entry, **more):
    return game.gm.seq("undo", entry=entry, reason="mistake", **more)
