"""The book's optional rules, our adjustable rulings, and the campaign's own catalogues."""

from bisect import bisect_right
from itertools import pairwise
from typing import Annotated, Literal

from msgspec import Struct
from msgspec.structs import astuple

from rules.catalogue import labels, look_up, unknown
from rules.fields import ask
from rules.refusals import Refusal
from rules.state import Options
from rules.systems.syrege.tables import ARMOUR, SKILLS, TERMS, WEAPON_SKILLS, WEAPONS, Armour, Skill, Weapon
from rules.text import Text, Vocabulary

SKILL = Text("skill", "Compétence")
WEAPON = Text("weapon", "Arme")
SKILLS_IN_THE_RULES = frozenset({"strength", "agility", "aimed_shooting", *WEAPON_SKILLS.values()})


class Thresholds(Struct, frozen=True, forbid_unknown_fields=True):
    young: Annotated[int, ask("Young", "Jeune", 1, 10_000)] = 18
    adult: Annotated[int, ask("Adult", "Adulte", 1, 10_000)] = 26
    mature: Annotated[int, ask("Mature", "Mûr", 1, 10_000)] = 36
    middle_aged: Annotated[int, ask("Middle-aged", "Entre deux âges", 1, 10_000)] = 46
    elder: Annotated[int, ask("Elder", "Vieillard", 1, 10_000)] = 60

    def passed(self, age: int) -> int:
        """How many lie at or under that age: the index of its class."""
        return bisect_right(astuple(self), age)


class SyregeOptions(Options, frozen=True, kw_only=True):
    fatigue: Annotated[
        bool,
        ask(
            "Keep track of fatigue",
            "Gérer les points de fatigue",
            help=Text(
                "It slows play down. You can leave it off, and turn it on for a chase.",
                "Cela ralentit le jeu. Vous pouvez ne l’activer que le temps d’une poursuite.",
            ),
        ),
    ] = True
    hero_points: Annotated[bool, ask("Hero points", "Points d’héroïsme")] = True
    auto_crosses: Annotated[
        bool,
        ask(
            "Crosses need no approval",
            "Croix acquises sans l’accord du MJ",
            help=Text(
                "If off, a roll only proposes a cross, and skills rise between adventures.",
                "Sinon, un jet ne fait que proposer une croix, et l’on progresse entre les aventures.",
            ),
        ),
    ] = True
    psychoses: Annotated[bool, ask("Psychoses", "Psychoses")] = False
    paid_beauty: Annotated[bool, ask("Beauty costs points", "La beauté se paie", advanced=True)] = False
    ordinary_people: Annotated[bool, ask("Ordinary people", "Gens ordinaires", advanced=True)] = False
    ordinary_penalty: Annotated[
        int,
        ask(
            "Characteristic points that ordinary people lack",
            "Points de caractéristique retirés aux gens ordinaires",
            0,
            4,
            advanced=True,
        ),
    ] = 4
    scale_skill_points: Annotated[
        bool, ask("Scale skill points to the list", "Points de compétence au prorata de la liste", advanced=True)
    ] = False
    floor_sum: Annotated[
        Literal["points", "levels"],
        ask("What lifts a characteristic", "Ce qui relève une caractéristique", choices="floor_sums", advanced=True),
    ] = "points"
    combat_fatigue: Annotated[
        int, ask("Fatigue per round of an encounter", "PF par round de rencontre", 0, 2, advanced=True)
    ] = 0
    bleeding_rounds: Annotated[
        int, ask("Rounds of bleeding per hit point", "Rounds d’hémorragie par PV", 1, 100, advanced=True)
    ] = 6
    daily_hit_points: Annotated[int, ask("Hit points healed a day", "PV récupérés par jour", 0, 100, advanced=True)] = 1
    daily_rest: Annotated[bool, ask("A day clears all fatigue", "Un jour efface la fatigue", advanced=True)] = True
    age_by_calendar: Annotated[
        bool, ask("Age classes follow the calendar", "Les classes d’âge suivent le calendrier", advanced=True)
    ] = True
    age_thresholds: Annotated[
        Thresholds, ask("Age at which each class begins", "Âge d’entrée dans chaque classe", advanced=True)
    ] = Thresholds()
    adventures_per_class: Annotated[
        int,
        ask(
            "Adventures per age class",
            "Aventures par classe d’âge",
            0,
            1000,
            advanced=True,
            help=Text(
                "For those who do not follow the calendar. 0 is never.",
                "Pour qui ne suit pas le calendrier. 0 : jamais.",
            ),
        ),
    ] = 8
    dropped_skills: Annotated[
        tuple[str, ...], ask("Skills left out", "Compétences écartées", choices="book_skills", advanced=True)
    ] = ()
    skills: Annotated[dict[str, Skill], ask("House skills", "Compétences maison", keys="skills", free=True)] = {}
    weapons: Annotated[dict[str, Weapon], ask("House weapons", "Armes maison", keys="weapons", free=True)] = {}
    armour: Annotated[dict[str, Armour], ask("House armour", "Armures maison", keys="armour", free=True)] = {}

    def skill(self, key: str) -> Skill:
        if key in self.dropped_skills:
            raise unknown(SKILL, key)
        return look_up(key, self.skills, SKILLS, SKILL)

    def skill_list(self) -> dict[str, Skill]:
        return {key: row for key, row in (SKILLS | self.skills).items() if key not in self.dropped_skills}

    def find_weapon(self, key: str | None) -> Weapon | None:
        return (self.weapons.get(key) or WEAPONS.get(key)) if key else None

    def find_armour(self, key: str | None) -> Armour | None:
        return (self.armour.get(key) or ARMOUR.get(key)) if key else None

    def weapon(self, key: str) -> Weapon:
        return look_up(key, self.weapons, WEAPONS, WEAPON)


def vocabulary(options: SyregeOptions) -> Vocabulary:
    skills = labels(SKILLS, options.skills)
    return {
        **TERMS,
        "skills": {key: label for key, label in skills.items() if key not in options.dropped_skills},
        "book_skills": {key: skills[key] for key in SKILLS if key not in SKILLS_IN_THE_RULES},
        "weapons": labels(WEAPONS, options.weapons),
        "armour": labels(ARMOUR, options.armour),
    }


def check_options(options: SyregeOptions) -> None:
    for key in options.dropped_skills:
        if key not in SKILLS:
            raise unknown(SKILL, key).at("options.dropped_skills")
        if key in SKILLS_IN_THE_RULES:
            raise Refusal(
                "invalid", "Combat needs the skill “{key}”.", "Le combat a besoin de la compétence « {key} ».", key=key
            ).at("options.dropped_skills")
    for weapon in options.weapons.values():
        options.skill(weapon.skill_used)
    if any(younger >= older for younger, older in pairwise(astuple(options.age_thresholds))):
        raise Refusal(
            "out_of_range",
            "Each age class must begin later than the one before.",
            "Chaque classe d’âge doit commencer après la précédente.",
        ).at("options.age_thresholds")
