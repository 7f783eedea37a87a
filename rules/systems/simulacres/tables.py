"""The catalogues, tables and terms of Simulacres X."""

from typing import Annotated, Literal, get_args

from msgspec import Struct

from rules.catalogue import Row, load
from rules.fields import ask
from rules.text import Text, Vocabulary, terms
from rules.vocabulary import CRITICAL_GRADES

PACKAGE = "rules.systems.simulacres"

Characteristic = Literal[
    "strength", "dexterity", "endurance", "charisma", "empathy", "wisdom", "intellect", "observation", "will"
]
Column = Literal["A", "B", "C", "D", "E", "F", "G", "H"]
Range = Literal["point_blank", "normal", "medium", "long"]
Realm = Literal["void", "mineral", "plant", "animal", "human", "mechanical"]

COLUMNS: tuple[Column, ...] = get_args(Column)
WORST_TALENT, BEST_TALENT = -4, 6
BEST_ENERGY = 6


class Talent(Row, frozen=True, kw_only=True):
    characteristic: Annotated[
        Characteristic | None, ask("Usual characteristic", "Caractéristique habituelle", choices="characteristics")
    ] = None
    untrained: Annotated[int, ask("Level when not on the sheet", "Niveau par défaut", WORST_TALENT, 0)] = 0


class Weapon(Row, frozen=True, kw_only=True):
    talent: Annotated[str, ask("Talent", "Talent", 1, 80, choices="talents", free=True)] = "brawling"
    hit_points: Annotated[Column | None, ask("Column for hit points", "Colonne des PV", choices="columns")] = None
    courage: Annotated[Column | None, ask("Column for courage", "Colonne des PC", choices="columns")] = None
    reach: Annotated[Literal["melee", "ranged", "blast"], ask("Kind", "Genre", choices="reaches")] = "melee"


class Armour(Row, frozen=True, kw_only=True):
    absorption: Annotated[int, ask("Absorption", "Absorption", 0, 50)]


class Energy(Row, frozen=True, kw_only=True):
    best: Annotated[int, ask("Highest score", "Score maximal", 0, BEST_ENERGY)] = BEST_ENERGY


class _EffectRow(Struct, frozen=True):
    up_to: int
    losses: tuple[int, ...]


class _Effects(Struct, frozen=True):
    rows: tuple[_EffectRow, ...]
    each_five_more: tuple[int, ...]
    ranges: dict[Range, int]


class Price(Struct, frozen=True):
    to: int
    cost: int


class _Costs(Struct, frozen=True):
    characteristic: int
    talent: tuple[Price, ...]
    energy: tuple[Price, ...]


TALENTS = load(PACKAGE, "talents.toml", dict[str, Talent])
WEAPONS = load(PACKAGE, "weapons.toml", dict[str, Weapon])
ARMOUR = load(PACKAGE, "armour.toml", dict[str, Armour])
ENERGIES = load(PACKAGE, "energies.toml", dict[str, Energy])
COSTS = load(PACKAGE, "costs.toml", _Costs)
EFFECTS = load(PACKAGE, "effects.toml", _Effects)


def shifted(column: Column | None, shift: int) -> Column | None:
    """A shift stops at H. Below A there is no column, and so no damage."""
    if column is None or (index := COLUMNS.index(column) + shift) < 0:
        return None
    return COLUMNS[min(index, len(COLUMNS) - 1)]


def effect(total: int, column: Column | None) -> int:
    """The points lost, by the table of effects."""
    if column is None or total < 0:
        return 0
    index = COLUMNS.index(column)
    for row in EFFECTS.rows:
        if total <= row.up_to:
            return row.losses[index]
    last = EFFECTS.rows[-1]
    return last.losses[index] + (total - last.up_to + 4) // 5 * EFFECTS.each_five_more[index]


TERMS: Vocabulary = {
    "characteristics": terms(
        strength=("Strength", "Force"),
        dexterity=("Dexterity", "Adresse"),
        endurance=("Endurance", "Endurance"),
        charisma=("Charisma", "Charisme"),
        empathy=("Empathy", "Empathie"),
        wisdom=("Wisdom", "Sagesse"),
        intellect=("Intellect", "Intellect"),
        observation=("Observation", "Observation"),
        will=("Will", "Volonté"),
    ),
    "realms": terms(
        void=("Void", "Néant"),
        mineral=("Mineral", "Minéral"),
        plant=("Plant", "Végétal"),
        animal=("Animal", "Animal"),
        human=("Human", "Humain"),
        mechanical=("Mechanical", "Mécanique"),
    ),
    "payments": terms(courage=("Courage", "Courage"), stability=("Stability", "Stabilité psychique")),
    "conditions": terms(unconscious=("unconscious", "inconscient"), shocked=("in shock", "en état de choc")),
    "grades": CRITICAL_GRADES,
    "purposes": {grade: CRITICAL_GRADES[grade] for grade in ("critical", "fumble")},
    "columns": {column: Text.plain(column) for column in COLUMNS},
    "ranges": terms(
        point_blank=("Point blank", "À bout portant"),
        normal=("Normal range", "Portée normale"),
        medium=("Medium range", "Moyenne portée"),
        long=("Long range", "Longue portée"),
    ),
    "reaches": terms(melee=("Melee", "Contact"), ranged=("Ranged", "À distance"), blast=("Explosive", "Explosif")),
}
