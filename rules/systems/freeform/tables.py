"""The kinds of row that a GM describes a game with."""

from typing import Annotated, Literal

from msgspec import Struct

from rules import catalogue
from rules.catalogue import Row
from rules.fields import ask
from rules.text import Text, terms

LARGEST = 1_000_000
CHOSEN_STAT = Text("@stat is the stat that the player picks.", "@stat est la valeur que le joueur choisit.")
PRESENT_VALUE = Text("As in 5, or 3*(@stat+1).", "Par exemple 5, ou 3*(@stat+1).")

Stats = Annotated[dict[str, int], ask("Stats", "Valeurs", -LARGEST, LARGEST, keys="stats", free=True)]
Maximums = Annotated[dict[str, int], ask("Tracks", "Jauges", 0, LARGEST, keys="tracks", free=True)]


class StatRow(Row, frozen=True, kw_only=True):
    start: Annotated[int, ask("Usual starting value", "Valeur de départ habituelle", -LARGEST, LARGEST)] = 0
    cap: Annotated[int | None, ask("Highest value", "Valeur maximale", -LARGEST, LARGEST)] = None
    cost: Annotated[str, ask("Cost of one more", "Coût d’un point de plus", help=PRESENT_VALUE)] = ""


class TrackRow(Row, frozen=True, kw_only=True):
    start: Annotated[int, ask("Usual maximum", "Maximum habituel", 0, LARGEST)] = 10
    daily: Annotated[int, ask("Regained each day", "Regagné par jour", 0, LARGEST)] = 0
    thresholds: Annotated[
        dict[str, int],
        ask("Conditions, at or under", "États, à ce niveau ou en dessous", keys="conditions", free=True),
    ] = {}


class RollRow(Row, frozen=True, kw_only=True):
    expression: Annotated[str, ask("Dice", "Dés", 1, help=CHOSEN_STAT)]
    succeeds: Annotated[Literal["over", "under"], ask("Succeeds", "Réussit", choices="directions")] = "over"
    difficulty: Annotated[str, ask("Usual difficulty", "Difficulté habituelle", help=CHOSEN_STAT)] = ""


class Changes(Struct, frozen=True, forbid_unknown_fields=True):
    """What is added to stats, and to the maximums of tracks."""

    stats: Stats = {}
    tracks: Annotated[dict[str, int], ask("Tracks", "Jauges", -LARGEST, LARGEST, keys="tracks", free=True)] = {}


class Level(Changes, frozen=True, kw_only=True):
    experience: Annotated[int, ask("Experience needed", "Expérience requise", 1)]


class AgeClass(Row, frozen=True, kw_only=True):
    from_age: Annotated[int, ask("From age", "À partir de l’âge", 0, 10_000)]
    changes: Annotated[Changes, ask("Changes", "Effets")] = Changes()


ROLLS = catalogue.load(__package__, "rolls.toml", dict[str, RollRow])
DISABLING = terms(
    out_of_action=("out of action", "hors de combat"),
    unconscious=("unconscious", "inconscient"),
    dying=("dying", "mourant"),
)
DIRECTIONS = terms(
    over=("At or over the difficulty", "En atteignant la difficulté"),
    under=("At or under the difficulty", "Sans dépasser la difficulté"),
)
