"""Sharène's catalogues, tables and terms."""

from collections.abc import Mapping
from typing import Annotated, Literal, get_args

from msgspec import Struct

from rules.catalogue import Row, load
from rules.fields import ask
from rules.text import Text, Vocabulary, terms

PACKAGE = "rules.systems.sharene"

Characteristic = Literal["strength", "dexterity", "willpower", "perception", "intelligence"]
DamageClass = Literal["A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L"]
Location = Literal["head", "right_arm", "left_arm", "body", "right_leg", "left_leg"]
Severity = Literal["none", "stun", "light", "medium", "heavy", "incapacitated", "dead"]
WoundLevel = Literal["none", "light", "medium", "heavy", "incapacitated", "dead"]

CLASSES: tuple[DamageClass, ...] = get_args(DamageClass)
SEVERITIES: tuple[Severity, ...] = get_args(Severity)
WOUND_LEVELS: tuple[WoundLevel, ...] = get_args(WoundLevel)
NO_DEFENCE = "none"


class Talent(Row, frozen=True, kw_only=True):
    characteristic: Annotated[Characteristic, ask("Characteristic", "Caractéristique", choices="characteristics")]
    defends: Annotated[bool, ask("Parries or dodges", "Sert à parer ou à esquiver")] = False


class Weapon(Row, frozen=True, kw_only=True):
    talent: Annotated[str, ask("Talent", "Talent", choices="talents")] = "melee"
    bonus: Annotated[int, ask("Bonus in melee", "Bonus en mêlée", 0, 5)] = 0
    damage_class: Annotated[DamageClass | None, ask("Class of a missile", "Classe de tir", choices="classes")] = None


class Armour(Row, frozen=True, kw_only=True):
    steps: Annotated[int, ask("Wound levels taken off", "Niveaux de blessure retirés", 0, 6)]


class _CombatTables(Struct, frozen=True):
    severities: tuple[str, ...]
    locations: dict[Location, int]


TALENTS = load(PACKAGE, "talents.toml", dict[str, Talent])
WEAPONS = load(PACKAGE, "weapons.toml", dict[str, Weapon])
ARMOUR = load(PACKAGE, "armour.toml", dict[str, Armour])
COMBAT = load(PACKAGE, "combat.toml", _CombatTables)
_BY_INITIAL: Mapping[str, Severity] = {severity[0].upper(): severity for severity in SEVERITIES}


def severity_of(quality: int, damage_class: DamageClass) -> Severity:
    return _BY_INITIAL[COMBAT.severities[quality - 1][CLASSES.index(damage_class)]]


def lessened(severity: Severity, steps: int) -> Severity:
    return SEVERITIES[max(0, SEVERITIES.index(severity) - steps)]


def raised(damage_class: DamageClass, letters: int) -> DamageClass:
    return CLASSES[min(len(CLASSES) - 1, CLASSES.index(damage_class) + letters)]


def swapped(roll: int) -> int:
    """A d100 with its units read as tens, and its tens as units."""
    return roll % 10 * 10 + roll // 10 % 10 or 100


def location_of(roll: int) -> Location:
    return next(location for location, highest in COMBAT.locations.items() if swapped(roll) <= highest)


_SEVERITY_TERMS = terms(
    none=("no wound", "aucune blessure"),
    stun=("stun", "étourdissement"),
    light=("light wound", "blessure légère"),
    medium=("medium wound", "blessure moyenne"),
    heavy=("heavy wound", "blessure grave"),
    incapacitated=("incapacitation", "incapacité"),
    dead=("death", "mort"),
)

TERMS: Vocabulary = {
    "characteristics": terms(
        strength=("Strength", "Force"),
        dexterity=("Dexterity", "Dextérité"),
        willpower=("Willpower", "Volonté"),
        perception=("Perception", "Perception"),
        intelligence=("Intelligence", "Intelligence"),
    ),
    "conditions": terms(stunned=("stunned", "étourdi"), incapacitated=("incapacitated", "hors de combat")),
    "grades": terms(
        failure=("failure", "échec"),
        acceptable=("acceptable result", "résultat acceptable"),
        good=("good result", "bon résultat"),
        very_good=("very good result", "très bon résultat"),
        excellent=("excellent result", "excellent résultat"),
    ),
    "purposes": terms(shrug=("shrugging off", "encaissement")),
    "classes": {letter: Text.plain(letter) for letter in CLASSES},
    "locations": terms(
        head=("head", "tête"),
        right_arm=("right arm", "bras droit"),
        left_arm=("left arm", "bras gauche"),
        body=("body", "corps"),
        right_leg=("right leg", "jambe droite"),
        left_leg=("left leg", "jambe gauche"),
    ),
    "severities": _SEVERITY_TERMS,
    "wound_levels": {level: _SEVERITY_TERMS[level] for level in WOUND_LEVELS},
    "specials": terms(
        damage=("One damage class more", "Une classe de dégâts en plus"),
        disarm=("Disarm", "Désarmer"),
        weak_point=("Weak point of the armour", "Point faible de l’armure"),
    ),
}
