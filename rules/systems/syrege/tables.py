"""The book's tables, and the names of things."""

from bisect import bisect_right
from decimal import Decimal
from typing import Annotated, Literal

from msgspec import Struct

from rules.catalogue import Row, labels, load
from rules.fields import ask
from rules.state import ZERO
from rules.text import Text, Vocabulary, terms

CharacteristicKey = Literal["spirit", "physique", "senses", "theory", "practice"]
AgeClassKey = Literal["adolescent", "young", "adult", "mature", "middle_aged", "elder"]
Family = Literal["mail", "plate"]
Encumbrance = Annotated[Decimal, ask("Encumbrance", "Encombrement", 0, 20)]
Price = Annotated[Decimal, ask("Price", "Prix", 0, advanced=True)]

HIGHEST_SCORE = 12  # of a skill or a characteristic, even for a veteran: it bounds the dice
HERO_POINTS = 3


class Skill(Row, frozen=True, kw_only=True):
    characteristic: Annotated[CharacteristicKey, ask("Characteristic", "Caractéristique", choices="characteristics")]
    specialised: Annotated[bool, ask("Takes a specialty at level 4", "Demande une spécialité au niveau 4")] = False
    martial: Annotated[bool, ask("A martial art may help it", "Un art martial peut l’aider", advanced=True)] = False


class Weapon(Row, frozen=True, kw_only=True):
    kind: Annotated[
        Literal["unarmed", "contact", "thrown", "missile", "firearm"], ask("Kind", "Type", choices="weapon_kinds")
    ] = "contact"
    factor: Annotated[Decimal, ask("Factor", "Facteur", 0, 100)]
    point_blank: Annotated[Decimal | None, ask("At point blank", "À bout portant", 0, 100, advanced=True)] = None
    long: Annotated[Decimal | None, ask("At long range", "À longue portée", 0, 100, advanced=True)] = None
    skill: Annotated[str | None, ask("Own skill", "Compétence propre", choices="skills", advanced=True)] = None
    strength: Annotated[int, ask("Minimum Strength", "Force minimale", 0, HIGHEST_SCORE)] = 0
    agility: Annotated[int, ask("Minimum Agility", "Agilité minimale", 0, HIGHEST_SCORE)] = 0
    encumbrance: Encumbrance = ZERO
    price: Price = ZERO
    reach: Annotated[int, ask("Range in metres", "Portée en mètres", 0, 100_000, advanced=True)] = 0
    good_against: Annotated[Family | None, ask("Good against", "Bonus contre", choices="families", advanced=True)] = (
        None
    )
    two_handed: Annotated[bool, ask("Two-handed", "À deux mains", advanced=True)] = False
    impales: Annotated[bool, ask("Can impale", "Peut empaler", advanced=True)] = False

    @property
    def ranged(self) -> bool:
        return self.kind not in ("unarmed", "contact")

    @property
    def skill_used(self) -> str:
        return self.skill or WEAPON_SKILLS[self.kind]


class Armour(Row, frozen=True, kw_only=True):
    protection: Annotated[Decimal, ask("Armour factor", "Facteur d’armure", 0, 100)] = ZERO
    encumbrance: Encumbrance = ZERO
    price: Price = ZERO
    family: Annotated[Family | None, ask("Counts as", "Compte comme", choices="families", advanced=True)] = None
    soaks_fatigue: Annotated[int, ask("Fatigue that it soaks", "PF absorbés", 0, 1000, advanced=True)] = 0
    soaks_hit_points: Annotated[int, ask("Hit points that it soaks", "PV absorbés", 0, 1000, advanced=True)] = 0


class AgeClass(Row, frozen=True, kw_only=True):
    characteristic_points: int
    skill_points: int
    psychosis_points: int
    digits: frozenset[int]
    characteristic_cap: int = 6
    skill_cap: int = 6


class Level(Row, frozen=True, kw_only=True):
    total: int


class Scales(Struct, frozen=True):
    levels: tuple[Level, ...]
    floors: tuple[int, ...]
    damage_bonus: tuple[Decimal, ...]


PACKAGE = "rules.systems.syrege"
SKILLS = load(PACKAGE, "skills.toml", dict[str, Skill])
WEAPONS = load(PACKAGE, "weapons.toml", dict[str, Weapon])
ARMOUR = load(PACKAGE, "armour.toml", dict[str, Armour])
AGE_CLASSES = load(PACKAGE, "age_classes.toml", dict[AgeClassKey, AgeClass])
SCALES = load(PACKAGE, "scales.toml", Scales)

AGES = tuple(AGE_CLASSES)
NO_ARMOUR = Armour()
WEAPON_SKILLS = {
    "unarmed": "hand_to_hand",
    "contact": "melee_weapons",
    "thrown": "throwing",
    "missile": "shooting",
    "firearm": "shooting",
}
_TOTALS = tuple(level.total for level in SCALES.levels)
GRADE_MARGINS = (-3, -2, -1, 0, 1, 2, 4, 5)  # where each grade but the worst begins

CHARACTERISTICS = terms(
    spirit=("Spirit", "Esprit"),
    physique=("Physique", "Physique"),
    senses=("Senses", "Sens"),
    theory=("Theory", "Théorie"),
    practice=("Practice", "Pratique"),
)
GRADES = terms(
    catastrophe=("a catastrophe", "une catastrophe"),
    disaster=("a disaster", "un désastre"),
    failure=("a failure", "un échec"),
    near_miss=("a near miss", "un échec mineur"),
    bare=("a bare success", "une réussite de justesse"),
    normal=("a success", "une réussite"),
    good=("a good success", "une bonne réussite"),
    magnificent=("a magnificent success", "une réussite magnifique"),
    legendary=("a legendary success", "une réussite légendaire"),
)
_GRADE_KEYS = tuple(GRADES)

TERMS: Vocabulary = {
    "characteristics": CHARACTERISTICS,
    "age_classes": labels({str(key): row for key, row in AGE_CLASSES.items()}),
    "grades": GRADES,
    "beauty": terms(
        bearing=("Bearing", "Allure"), voice=("Voice", "Voix"), body=("Body", "Corps"), face=("Face", "Visage")
    ),
    "conditions": terms(
        coma=("in a coma", "dans le coma"),
        unconscious=("unconscious", "inconscient"),
        exhausted=("exhausted", "épuisé"),
        held=("held fast", "immobilisé"),
        prone=("on the ground", "à terre"),
        bleeding=("bleeding", "en hémorragie"),
    ),
    "pending": terms(
        stay_conscious=("Stay conscious", "Rester conscient"),
        stay_standing=("Stay standing", "Rester debout"),
        specialty=("Choose a specialty", "Choisir une spécialité"),
        allocate=("Give up characteristic points", "Rendre des points de caractéristique"),
        psychosis=("Choose a psychosis", "Choisir une psychose"),
    ),
    "purposes": terms(
        reroll=("reroll", "relance"),
        psychosis=("psychosis", "psychose"),
        sixth_sense=("sixth sense", "sixième sens"),
        hold=("hold", "immobilisation"),
        resist=("resistance", "résistance"),
        scatter=("who is hit", "qui est touché"),
        stray=("stray round", "balle perdue"),
        severity=("severity", "gravité"),
    ),
    "defences": terms(parry=("Fight back", "Riposte"), dodge=("Dodge", "Esquive")),
    "aims": terms(
        limb=("a limb (+1)", "un membre (+1)"),
        extremity=("a hand, a foot, the head or the groin (+2)", "une main, un pied, la tête ou le bas-ventre (+2)"),
        vital=("the eyes or the heart (+3)", "les yeux ou le cœur (+3)"),
        gap=("a gap in the armour (+3)", "un interstice de l’armure (+3)"),
    ),
    "ranges": terms(
        point_blank=("Point blank", "Bout portant"),
        effective=("Effective range", "Portée utile"),
        long=("Long range", "Longue portée"),
    ),
    "weapon_kinds": terms(
        unarmed=("Hands, claws or fist", "Mains, griffes ou poing"),
        contact=("Contact weapon", "Arme de contact"),
        thrown=("Thrown weapon", "Arme de jet"),
        missile=("Missile weapon", "Arme de tir"),
        firearm=("Firearm", "Arme à feu"),
    ),
    "families": terms(mail=("Mail", "Mailles"), plate=("Plate", "Plates")),
    "floor_sums": terms(
        points=("What the skills cost", "Le coût des compétences"), levels=("Their levels", "Leurs niveaux")
    ),
}


def level_of(total: int) -> int:
    return bisect_right(_TOTALS, total)


def level_name(level: int) -> Text:
    """Levels off either end of the scale take the name of the nearest one."""
    row = SCALES.levels[min(max(level, 1), len(_TOTALS)) - 1]
    return Text(row.name, row.name_fr)


def grade_of(margin: int) -> str:
    return _GRADE_KEYS[bisect_right(GRADE_MARGINS, margin)]


def cost_of(level: int) -> int:
    """Of a skill or a psychosis, from nothing: each level costs its own number."""
    return level * (level + 1) // 2


def floor_of(skill_sum: int) -> int:
    return 1 + bisect_right(SCALES.floors, skill_sum)
