"""What is kept, and what follows from it. A vehicle is a subject like any character, with a `model`."""

from typing import Annotated, Self

from msgspec.structs import replace

from rules.catalogue import labels, look_up
from rules.fields import ask
from rules.refusals import Refusal
from rules.scene import Scene
from rules.state import Character, Experience, Options
from rules.systems.road_warrior import tables
from rules.systems.road_warrior.tables import FEATS, MODELS, SKILLS, WEAPONS, Feat, Model, Sex, Skill, Weapon
from rules.text import Text, Vocabulary

HIGHEST_LEVEL = 100
BASE_DEFENCE = 10
DEATH = -10


class HouseRules(Options, frozen=True, kw_only=True):
    equal_hit_points: Annotated[bool, ask("Same hit points for both sexes", "Mêmes PdV pour les deux sexes")] = False
    hit_locations: Annotated[bool, ask("Roll hit locations", "Localiser les dommages")] = False
    level_step: Annotated[int, ask("Experience step for levels", "Pas d’expérience des niveaux", 1, 100_000)] = 500
    first_aid_difficulty: Annotated[int, ask("Difficulty of first aid", "Difficulté des premiers soins", 0, 50)] = 15
    escape_gap: Annotated[int, ask("Gap that ends a chase", "Écart qui met fin à une poursuite", 1, 1_000)] = 50
    skills: Annotated[dict[str, Skill], ask("Skills", "Compétences", keys="skills", free=True)] = {}
    feats: Annotated[dict[str, Feat], ask("Feats", "Dons", keys="feats", free=True)] = {}
    weapons: Annotated[dict[str, Weapon], ask("Weapons", "Armes", keys="weapons", free=True)] = {}
    vehicles: Annotated[dict[str, Model], ask("Vehicles", "Véhicules", keys="vehicles", free=True)] = {}

    def skill(self, key: str) -> Skill:
        return look_up(key, self.skills, SKILLS, Text("skill", "Compétence"))

    def feat(self, key: str) -> Feat:
        return look_up(key, self.feats, FEATS, Text("feat", "Don"))

    def weapon(self, key: str) -> Weapon:
        return look_up(key, self.weapons, WEAPONS, Text("weapon", "Arme"))

    def model(self, key: str) -> Model:
        return look_up(key, self.vehicles, MODELS, Text("kind of vehicle", "Type de véhicule"))

    def vocabulary(self) -> Vocabulary:
        return {
            **tables.TERMS,
            "skills": labels(SKILLS, self.skills),
            "feats": labels(FEATS, self.feats),
            "weapons": labels(WEAPONS, self.weapons),
            "vehicles": labels(MODELS, self.vehicles),
            "locations": labels(tables.LOCATIONS),
        }


class Survivor(Character, frozen=True, kw_only=True):
    damage: Annotated[int, ask("Damage taken", "Dommages subis", 0)] = 0

    sex: Annotated[Sex, ask("Sex", "Sexe", choices="sexes")] = "male"
    abilities: Annotated[dict[str, int], ask("Abilities", "Caractéristiques", 1, 40, keys="abilities")] = {}
    skills: Annotated[dict[str, int], ask("Skill ranks", "Points de compétence", 0, 100, keys="skills")] = {}
    feats: Annotated[tuple[str, ...], ask("Feats", "Dons", choices="feats")] = ()
    experience: Annotated[Experience, ask("Experience", "Expérience")] = Experience()
    level: Annotated[int, ask("Level", "Niveau", 1, HIGHEST_LEVEL)] = 1
    gained_hit_points: Annotated[int, ask("Hit points from levels", "PdV dus aux niveaux", 0, 10_000)] = 0
    skill_points: Annotated[int, ask("Skill points to spend", "Points à répartir", -10_000, 10_000)] = 0
    feat_slots: Annotated[int, ask("Feats to choose", "Dons à choisir", -100, 100)] = 0

    model: str | None = None
    full_structure: Annotated[int, ask("Vehicle’s structure", "Structure du véhicule", 1, 1_000, advanced=True)] = 1
    handling: Annotated[int, ask("Vehicle’s handling", "Maniabilité du véhicule", -20, 20, advanced=True)] = 0
    speed: Annotated[int, ask("Vehicle’s speed", "Vitesse du véhicule", 0, 100, advanced=True)] = 0
    driver: str | None = None
    pursuers: dict[str, int] = {}  # the gap to each vehicle that is chasing this one

    @property
    def sort(self) -> str:
        return "vehicle" if self.model else "person"

    def untied(self) -> Self:
        return replace(super().untied(), driver=None, pursuers={})

    def bonus(self, ability: str) -> int:
        return self.abilities.get(ability, 10) // 2 - 5


Road = Scene[Survivor, HouseRules]


def feats(survivor: Survivor, rules: HouseRules) -> list[Feat]:
    """Those that work: not withdrawn from the house rules, and not beyond the survivor's dexterity."""
    rows = (rules.feats.get(key) or FEATS.get(key) for key in dict.fromkeys(survivor.feats))
    return [row for row in rows if row and row.least_dexterity <= survivor.abilities.get("dexterity", 10)]


def full_hit_points(survivor: Survivor, rules: HouseRules) -> int:
    base = 10 if survivor.sex == "male" or rules.equal_hit_points else 8
    from_feats = sum(feat.hit_points for feat in feats(survivor, rules))
    return base + survivor.bonus("constitution") + from_feats + survivor.gained_hit_points


def hit_points(survivor: Survivor, rules: HouseRules) -> int:
    return full_hit_points(survivor, rules) - survivor.damage


def initiative_score(survivor: Survivor, rules: HouseRules) -> int:
    return survivor.bonus("dexterity") + sum(feat.initiative for feat in feats(survivor, rules))


def defence(target: Survivor, rules: HouseRules, *, surprised: bool = False, helpless: bool = False) -> int:
    agility = target.handling if target.model else target.bonus("dexterity")
    if helpless:
        return BASE_DEFENCE + min(agility, 0)
    if surprised:
        return BASE_DEFENCE + min(agility, 0) + sum(feat.surprised_defence for feat in feats(target, rules))
    return BASE_DEFENCE + agility + sum(feat.defence for feat in feats(target, rules))


def conditions(subject: Survivor, rules: HouseRules) -> tuple[str, ...]:
    if subject.model:
        left = subject.full_structure - subject.damage
        state = "wrecked" if left <= 0 else "broken_down" if left <= subject.damage else None
    else:
        left = hit_points(subject, rules)
        state = "dead" if left <= DEATH else "dying" if left < 0 else "out_of_action" if left == 0 else None
    return (*subject.conditions, state) if state else subject.conditions


def person(subject: Survivor) -> Survivor:
    if subject.model:
        raise Refusal(
            "invalid",
            "{name} is a vehicle: name a person.",
            "{name} est un véhicule : nommez une personne.",
            name=subject.name,
        )
    return subject


def vehicle(subject: Survivor) -> Survivor:
    if not subject.model:
        raise Refusal("invalid", "{name} is not a vehicle.", "{name} n’est pas un véhicule.", name=subject.name)
    return subject
