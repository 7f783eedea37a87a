"""Catalogues and terms."""

from typing import Annotated, Literal

from rules.catalogue import Row, load
from rules.fields import ask
from rules.text import Text, Vocabulary, terms
from rules.vocabulary import CRITICAL_GRADES

Ability = Literal["strength", "dexterity", "constitution", "intelligence", "perception", "charisma"]
Sex = Literal["male", "female"]

BARE_HANDS = Text("With none, the attack uses strength.", "Sans compétence, l’attaque utilise la Force.")


class Skill(Row, frozen=True, kw_only=True):
    ability: Annotated[Ability, ask("Ability", "Caractéristique", choices="abilities")]


class Weapon(Row, frozen=True, kw_only=True):
    damage: Annotated[str, ask("Damage", "Dommages", 1, 40)]
    skill: Annotated[str | None, ask("Skill", "Compétence", choices="skills", help=BARE_HANDS)] = None
    ranged: Annotated[bool, ask("Ranged: no strength bonus", "À distance : sans bonus de Force")] = False


class Feat(Row, frozen=True, kw_only=True):
    initiative: Annotated[int, ask("Initiative", "Initiative", -20, 20)] = 0
    hit_points: Annotated[int, ask("Hit points", "Points de vie", 0, 100)] = 0
    defence: Annotated[int, ask("Defence, unless surprised", "Défense, sauf surprise", 0, 20)] = 0
    surprised_defence: Annotated[int, ask("Defence when surprised", "Défense en cas de surprise", 0, 20)] = 0
    charisma_every: Annotated[int, ask("Levels for each +1 to charisma", "Niveaux par +1 en Charisme", 0, 20)] = 0
    least_dexterity: Annotated[int, ask("Dexterity needed", "Dextérité requise", 0, 40)] = 0


class Model(Row, frozen=True, kw_only=True):
    """A kind of vehicle."""

    structure: Annotated[int, ask("Structure points", "Points de structure", 1, 1_000)]
    handling: Annotated[int, ask("Handling", "Maniabilité", -20, 20)]
    speed: Annotated[int, ask("Speed", "Vitesse", 0, 100)]
    skill: Annotated[str, ask("Skill", "Compétence", choices="skills", advanced=True)] = "driving"


class Location(Row, frozen=True, kw_only=True):
    up_to: int


SKILLS = load(__package__, "skills.toml", dict[str, Skill])
WEAPONS = load(__package__, "weapons.toml", dict[str, Weapon])
FEATS = load(__package__, "feats.toml", dict[str, Feat])
MODELS = load(__package__, "vehicles.toml", dict[str, Model])
LOCATIONS = load(__package__, "locations.toml", dict[str, Location])

ABILITIES = terms(
    strength=("Strength", "Force"),
    dexterity=("Dexterity", "Dextérité"),
    constitution=("Constitution", "Constitution"),
    intelligence=("Intelligence", "Intelligence"),
    perception=("Perception", "Perception"),
    charisma=("Charisma", "Charisme"),
)
DIFFICULTIES = {
    5: Text("easy", "facile"),
    10: Text("average", "moyen"),
    15: Text("hard", "difficile"),
    20: Text("very hard", "très difficile"),
    25: Text("formidable", "redoutable"),
    30: Text("heroic", "héroïque"),
}
TERMS: Vocabulary = {
    "abilities": ABILITIES,
    "sexes": terms(male=("male", "masculin"), female=("female", "féminin")),
    "grades": CRITICAL_GRADES,
    "conditions": terms(
        out_of_action=("out of action", "hors combat"),
        dying=("dying", "mourant"),
        broken_down=("broken down", "en panne"),
        wrecked=("wrecked", "à l’état d’épave"),
    ),
    "pending": terms(
        skill_points=("Skill points to spend", "Points de compétence à répartir"),
        feat_slots=("A feat to choose", "Un don à choisir"),
    ),
    "purposes": terms(
        abilities=("abilities", "caractéristiques"),
        location=("hit location", "localisation"),
        driving=("driving", "conduite"),
        crash=("crash", "accident"),
        repair=("repair", "réparation"),
    ),
}
