"""The sheet of a person, and that of a vehicle."""

from rules.layout import EXPERIENCE, Section, Sheet, Stat
from rules.state import pool
from rules.systems.road_warrior.progression import experience_for
from rules.systems.road_warrior.state import HouseRules, Survivor, defence, full_hit_points, initiative_score
from rules.systems.road_warrior.tables import ABILITIES, SKILLS
from rules.text import Text

LAYOUT = (
    Section(
        Text("Abilities", "Caractéristiques"),
        (
            Stat("sex", Text("Sex", "Sexe"), terms="sexes"),
            Stat("abilities", Text("Score", "Score"), "abilities", chart=True, roll="ability", beside="bonuses"),
            Stat("bonuses", Text("Bonus", "Bonus"), "abilities"),
        ),
    ),
    Section(
        Text("Combat", "Combat"),
        (
            Stat("hit_points", Text("Hit points", "Points de vie"), chart=True, glance=True, lost="damage"),
            Stat("defence", Text("Defence", "Défense"), glance=True),
            Stat("initiative", Text("Initiative", "Initiative")),
        ),
    ),
    Section(
        Text("Skills and feats", "Compétences et dons"),
        (
            Stat(
                "skill_scores",
                Text("Skill score", "Score de compétence"),
                "skills",
                chart=True,
                roll="skill",
                advance="skill",
                beside="skills",
            ),
            Stat("skills", Text("Ranks", "Points"), "skills"),
            Stat("feats", Text("Feats", "Dons"), "feats"),
        ),
    ),
    Section(
        Text("Growth", "Progression"),
        (
            Stat("level", Text("Level", "Niveau"), chart=True),
            EXPERIENCE,
            Stat("next_level", Text("Next level at", "Prochain niveau à")),
            Stat("skill_points", Text("Skill points to spend", "Points à répartir")),
            Stat("feat_slots", Text("Feats to choose", "Dons à choisir")),
        ),
    ),
    Section(
        Text("Vehicle", "Véhicule"),
        (
            Stat("model", Text("Kind", "Type"), "vehicles"),
            Stat("structure", Text("Structure points", "Points de structure"), chart=True, glance=True, lost="damage"),
            Stat("handling", Text("Handling", "Maniabilité")),
            Stat("speed", Text("Speed", "Vitesse")),
            Stat("driver", Text("Driver", "Conducteur"), "characters", glance=True),
            Stat("pursuers", Text("Lead over pursuers", "Avance sur les poursuivants"), "characters", glance=True),
        ),
    ),
)


def values(subject: Survivor, rules: HouseRules) -> Sheet:
    return _vehicle(subject, rules) if subject.model else _person(subject, rules)


def _person(survivor: Survivor, rules: HouseRules) -> Sheet:
    return {
        "sex": survivor.sex,
        "abilities": dict(survivor.abilities),
        "bonuses": {ability: survivor.bonus(ability) for ability in ABILITIES},
        "hit_points": pool(full_hit_points(survivor, rules), survivor.damage),
        "defence": defence(survivor, rules),
        "initiative": initiative_score(survivor, rules),
        "skills": {skill: ranks for skill, ranks in survivor.skills.items() if ranks},
        "skill_scores": {
            key: survivor.skills.get(key, 0) + survivor.bonus(skill.ability)
            for key, skill in (SKILLS | rules.skills).items()
        },
        "feats": list(survivor.feats),
        "level": survivor.level,
        "experience": {"earned": survivor.experience.earned},
        "next_level": experience_for(survivor.level + 1, rules),
        "skill_points": survivor.skill_points,
        "feat_slots": survivor.feat_slots,
    }


def _vehicle(vehicle: Survivor, rules: HouseRules) -> Sheet:
    return {
        "model": vehicle.model,
        "structure": pool(vehicle.full_structure, vehicle.damage),
        "defence": defence(vehicle, rules),
        "handling": vehicle.handling,
        "speed": vehicle.speed,
        "driver": vehicle.driver,
        "pursuers": dict(vehicle.pursuers),
    }
