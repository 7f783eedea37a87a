"""The game that the options describe: its words, and whether it holds together."""

from collections.abc import Iterable, Mapping

from rules import catalogue
from rules.catalogue import Row, labels, unknown
from rules.notation import parse, prepare
from rules.refusals import Refusal
from rules.systems.freeform.state import Game
from rules.systems.freeform.tables import DIRECTIONS, DISABLING, ROLLS, RollRow
from rules.text import Text, Vocabulary
from rules.vocabulary import PLAIN_GRADES

STAT = Text("stat", "Valeur")
TRACK = Text("track", "Jauge")


def vocabulary(game: Game) -> Vocabulary:
    at_thresholds = {key: Row() for track in game.tracks.values() for key in track.thresholds if key != "dead"}
    return {
        "stats": labels(game.stats),
        "tracks": labels(game.tracks),
        "rolls": labels(ROLLS, game.rolls),
        "age_classes": labels(game.age_classes),
        "conditions": labels(at_thresholds) | DISABLING | labels(game.conditions),
        "grades": PLAIN_GRADES,
        "directions": DIRECTIONS,
    }


def named_roll(game: Game, key: str) -> RollRow:
    return catalogue.look_up(key, game.rolls, ROLLS, Text("roll", "Jet"))


def check_names(keys: Iterable[str], declared: Mapping[str, Row], what: Text, field: str) -> None:
    """Until the game declares any, every name will do."""
    for key in keys:
        if declared and key not in declared:
            raise unknown(what, key).at(field)


def check_game(game: Game) -> None:
    named_roll(game, game.usual_roll)
    _check_notation(game.initiative, "options.initiative", dice=True)
    for key, roll in game.rolls.items():
        _check_notation(roll.expression, f"options.rolls.{key}.expression", dice=True)
        _check_notation(roll.difficulty or "0", f"options.rolls.{key}.difficulty", dice=False)
    for key, stat in game.stats.items():
        _check_notation(stat.cost or "0", f"options.stats.{key}.cost", dice=False)
    for changes in (*game.levels, *(age_class.changes for age_class in game.age_classes.values())):
        check_names(changes.stats, game.stats, STAT, "options")
        check_names(changes.tracks, game.tracks, TRACK, "options")
    needed = [level.experience for level in game.levels]
    if needed != sorted(set(needed)):
        raise Refusal(
            "out_of_range",
            "Each level must need more experience than the one before.",
            "Chaque niveau doit demander plus d’expérience que le précédent.",
        ).at("options.levels")


def _check_notation(text: str, field: str, *, dice: bool) -> None:
    try:
        expression = parse(text)
    except Refusal as refusal:
        raise refusal.at(field) from None
    if expression.has_dice and not dice:
        raise Refusal("invalid", "{text} cannot hold dice.", "{text} ne peut pas contenir de dés.", text=text).at(field)
    if not expression.stats:  # otherwise its limits depend on who rolls
        prepare(text, field=field)
