"""What a SYREGE character stores, and what follows from it."""

import re
from decimal import Decimal
from typing import Annotated, Self

from msgspec.structs import replace

from rules.fields import ask
from rules.scene import Scene
from rules.state import ZERO, Character
from rules.systems.syrege.options import SyregeOptions
from rules.systems.syrege.tables import (
    HERO_POINTS,
    HIGHEST_SCORE,
    NO_ARMOUR,
    SCALES,
    SKILLS,
    AgeClassKey,
    Armour,
    cost_of,
    floor_of,
)
from rules.text import Text, unaccented

DEATH = -3
SAVES = ("stay_conscious", "stay_standing")
# Stored conditions that end when fatigue is positive again, and how they show. The GM's own word lasts longer.
FROM_FATIGUE = {"fainted": "unconscious", "drained": "exhausted"}
_SENSELESS = frozenset({"coma", "unconscious", "fainted"})
_SEPARATORS = re.compile(r"[,;:/+&()]|\band\b|\bet\b")

AgeClassField = Annotated[AgeClassKey, ask("Age class", "Classe d’âge", choices="age_classes")]
SPECIALTY_HELP = Text(
    "A martial art helps only the skills that it lists: “judo: hand to hand, agility”.",
    "Un art martial n’aide que les compétences qu’il cite : « judo : corps à corps, agilité ».",
)
Specialties = Annotated[
    dict[str, str], ask("Specialties", "Spécialités", 1, 120, keys="skills", advanced=True, help=SPECIALTY_HELP)
]


class SyregeCharacter(Character, frozen=True, kw_only=True):
    age_class: AgeClassField
    characteristics: Annotated[
        dict[str, int], ask("Characteristics", "Caractéristiques", 1, HIGHEST_SCORE, keys="characteristics")
    ]
    skills: Annotated[dict[str, int], ask("Skills", "Compétences", 0, HIGHEST_SCORE, keys="skills")] = {}
    specialties: Specialties = {}
    beauty: Annotated[dict[str, int], ask("Beauty", "Beauté", -2, 2, keys="beauty", advanced=True)] = {}
    psychoses: Annotated[dict[str, int], ask("Psychoses", "Psychoses", 0, 6, free=True, advanced=True)] = {}
    crosses: Annotated[dict[str, int], ask("Crosses", "Croix", 0, keys="skills")] = {}
    proposed_crosses: Annotated[
        dict[str, int], ask("Crosses awaiting approval", "Croix à valider", 0, keys="skills", advanced=True)
    ] = {}
    bonus_crosses: Annotated[int, ask("Bonus crosses", "Croix bonus")] = 0
    hero_points: Annotated[int, ask("Hero points", "Points d’héroïsme")] = HERO_POINTS
    characteristic_points: Annotated[int, ask("Characteristic points", "Points de caractéristique")] = 0
    skill_points: Annotated[int, ask("Skill points", "Points de compétence")] = 0
    psychosis_points: Annotated[int, ask("Psychosis points", "Points de psychose", advanced=True)] = 0
    hit_points_lost: Annotated[int, ask("Hit points lost", "PV perdus", 0)] = 0
    fatigue_lost: Annotated[int, ask("Fatigue lost", "PF perdus", 0)] = 0
    suit_hit_points_lost: Annotated[int, ask("Suit: hit points lost", "Scaphandre : PV perdus", 0, advanced=True)] = 0
    suit_fatigue_lost: Annotated[int, ask("Suit: fatigue lost", "Scaphandre : PF perdus", 0, advanced=True)] = 0
    class_since: int = 0  # how many adventures had been played when the present age class began
    made_late_at: int = 0  # the age at creation, if the class lagged behind it: that is the table's choice
    sniping_penalty: int | None = None  # None until a shot has been lined up
    held_by: str = ""  # meaningful only with the condition "held"
    hold_is_fresh: bool = False

    def level(self, skill: str) -> int:
        return self.skills.get(skill, 0)

    @property
    def max_hit_points(self) -> int:
        return self.characteristics["spirit"] + self.characteristics["physique"]

    @property
    def hit_points(self) -> int:
        return self.max_hit_points - self.hit_points_lost

    @property
    def max_fatigue(self) -> int:
        return self.max_hit_points + self.level("strength")

    @property
    def fatigue(self) -> int:
        return self.max_fatigue - self.fatigue_lost

    @property
    def reflexes(self) -> int:
        return self.level("agility") + self.characteristics["senses"]

    @property
    def damage_bonus(self) -> Decimal:
        return SCALES.damage_bonus[min(self.level("strength"), len(SCALES.damage_bonus) - 1)]

    @property
    def renown(self) -> int:
        looks = sum(map(abs, self.beauty.values()))
        skills = sum(min(level - 4, 2) for level in self.skills.values() if level > 4)
        gifts = sum(5 if score > 6 else score - 4 for score in self.characteristics.values() if score > 4)
        return looks + skills + gifts

    def worn(self, options: SyregeOptions) -> Armour:
        return options.find_armour(self.armour) or NO_ARMOUR

    def encumbrance(self, options: SyregeOptions) -> Decimal:
        """Of every weapon and armour carried. What is in use counts once, whether or not it is listed."""
        carried = {key: 1 for key in (self.weapon, self.armour) if key}
        carried |= {key: count for key, count in self.equipment.items() if count}
        rows = ((options.find_weapon(key) or options.find_armour(key), count) for key, count in carried.items())
        return sum((row.encumbrance * count for row, count in rows if row), ZERO)

    def combat_reflexes(self, options: SyregeOptions) -> Decimal:
        return self.reflexes - self.encumbrance(options)

    def martial_bonus(self, skill: str, options: SyregeOptions) -> int:
        """The level in martial arts, if their specialty lists this skill by key or by name."""
        style = self.specialties.get("martial_arts")
        if not style or "martial_arts" in options.dropped_skills or not (row := options.skill(skill)).martial:
            return 0
        book = SKILLS.get(skill, row)
        names = {skill, row.name, row.name_fr, book.name, book.name_fr, "yoga" if skill == "self_control" else ""}
        listed = {part.strip() for part in _SEPARATORS.split(unaccented(style))}
        return self.level("martial_arts") if any(name and unaccented(name) in listed for name in names) else 0

    def skill_cap(self, skill: str, options: SyregeOptions) -> int:
        return min(6, 2 * self.characteristics[options.skill(skill).characteristic])

    def floors(self, options: SyregeOptions) -> dict[str, int]:
        """The least that each characteristic can be, given the skills under it."""
        sums, rows = dict.fromkeys(self.characteristics, 0), options.skill_list()
        for skill, level in self.skills.items():
            if skill in rows:
                sums[rows[skill].characteristic] += cost_of(level) if options.floor_sum == "points" else level
        return {key: floor_of(total) for key, total in sums.items()}

    def needs_save(self, kind: str) -> bool:
        """Whether there is anything left to lose by failing it."""
        if self.fatigue > 0 or self.hit_points <= 0 or not _SENSELESS.isdisjoint(self.conditions):
            return False
        return kind == "stay_conscious" or "prone" not in self.conditions

    def untied(self) -> Self:
        free = tuple(condition for condition in self.conditions if condition != "held")
        return replace(super().untied(), conditions=free, held_by="", hold_is_fresh=False, sniping_penalty=None)

    def tidied(self) -> Self:
        conditions, pending = self.conditions, self.pending
        if conditions and self.fatigue > 0:
            conditions = tuple(condition for condition in conditions if condition not in FROM_FATIGUE)
        if pending:
            pending = tuple(item for item in pending if item.kind not in SAVES or self.needs_save(item.kind))
        if len(conditions) == len(self.conditions) and len(pending) == len(self.pending):
            return self
        return replace(self, conditions=conditions, pending=pending)


SyregeScene = Scene[SyregeCharacter, SyregeOptions]
