"""How a SYREGE sheet reads."""

from rules.layout import CHARACTERISTICS, Section, Sheet, Stat
from rules.state import Pending, pool
from rules.systems.syrege.options import SyregeOptions
from rules.systems.syrege.state import DEATH, FROM_FATIGUE, SAVES, SyregeCharacter
from rules.text import Text

SPECIALIST = 4

LAYOUT = (
    Section(
        Text("Health", "Santé"),
        (
            Stat("hit_points", Text("Hit points", "Points de vie"), chart=True, glance=True, lost="hit_points_lost"),
            Stat("fatigue", Text("Fatigue", "Points de fatigue"), chart=True, glance=True, lost="fatigue_lost"),
            Stat("hero_points", Text("Hero points", "Points d’héroïsme"), glance=True),
            Stat("suit_hit_points", Text("Suit: hit points", "Scaphandre : PV"), lost="suit_hit_points_lost"),
            Stat("suit_fatigue", Text("Suit: fatigue", "Scaphandre : PF"), lost="suit_fatigue_lost"),
        ),
    ),
    Section(CHARACTERISTICS.label, (CHARACTERISTICS,)),
    Section(
        Text("Skills", "Compétences"),
        (
            Stat(
                "skills",
                Text("Skills", "Compétences"),
                terms="skills",
                chart=True,
                roll="skill",
                advance="skill",
                beside="crosses",
            ),
            Stat("crosses", Text("Crosses", "Croix"), terms="skills"),
            Stat("specialties", Text("Specialties", "Spécialités"), terms="skills"),
        ),
    ),
    Section(
        Text("Combat", "Combat"),
        (
            Stat("reflexes", Text("Reflexes", "Réflexes")),
            Stat("encumbrance", Text("Encumbrance", "Encombrement")),
            Stat("combat_reflexes", Text("Combat reflexes", "Réflexes en combat")),
            Stat("damage_bonus", Text("Damage bonus", "Bonus aux dégâts")),
            Stat("weapon_factor", Text("Weapon factor", "Facteur d’arme")),
            Stat("weapon_reach", Text("Weapon range in metres", "Portée de l’arme en mètres")),
            Stat("protection", Text("Armour factor", "Facteur d’armure")),
            Stat("sniping_penalty", Text("Shot lined up, with a penalty of", "Tir préparé, avec un malus de")),
        ),
    ),
    Section(
        Text("Growth", "Évolution"),
        (
            Stat("age_class", Text("Age class", "Classe d’âge"), terms="age_classes"),
            Stat("bonus_crosses", Text("Bonus crosses", "Croix bonus"), chart=True),
            Stat("proposed_crosses", Text("Crosses awaiting approval", "Croix à valider"), terms="skills"),
            Stat("characteristic_points", Text("Characteristic points", "Points de caractéristique")),
            Stat("skill_points", Text("Skill points", "Points de compétence")),
            Stat("psychosis_points", Text("Psychosis points", "Points de psychose")),
        ),
    ),
    Section(
        Text("Portrait", "Portrait"),
        (
            Stat("beauty", Text("Beauty", "Beauté"), terms="beauty"),
            Stat("renown", Text("Renown", "Renommée")),
            Stat("psychoses", Text("Psychoses", "Psychoses")),
        ),
    ),
)


def values(character: SyregeCharacter, options: SyregeOptions) -> Sheet:
    untrained = dict.fromkeys(options.skill_list(), 0)
    skills = untrained | character.skills
    armour, weapon = character.worn(options), options.find_weapon(character.weapon)
    encumbrance = character.encumbrance(options)
    sheet: Sheet = {
        "age_class": character.age_class,
        "characteristics": dict(character.characteristics),
        "skills": skills,
        "crosses": dict.fromkeys(skills, 0) | character.crosses,
        "proposed_crosses": {skill: count for skill, count in character.proposed_crosses.items() if count},
        "specialties": dict(character.specialties),
        "bonus_crosses": character.bonus_crosses,
        "hit_points": pool(character.max_hit_points, character.hit_points_lost),
        "reflexes": character.reflexes,
        "encumbrance": encumbrance,
        "combat_reflexes": character.reflexes - encumbrance,
        "damage_bonus": character.damage_bonus,
        "weapon_factor": weapon.factor if weapon else 0,
        "protection": armour.protection,
        "beauty": dict(character.beauty),
        "renown": character.renown,
        "psychoses": {name: level for name, level in character.psychoses.items() if level},
        "characteristic_points": character.characteristic_points,
        "skill_points": character.skill_points,
    }
    if options.fatigue:
        sheet["fatigue"] = pool(character.max_fatigue, character.fatigue_lost)
    if options.hero_points:
        sheet["hero_points"] = character.hero_points
    if options.psychoses:
        sheet["psychosis_points"] = character.psychosis_points
    if weapon and weapon.reach:
        sheet["weapon_reach"] = weapon.reach
    if armour.soaks_hit_points:
        sheet["suit_hit_points"] = pool(armour.soaks_hit_points, character.suit_hit_points_lost)
    if armour.soaks_fatigue and options.fatigue:
        sheet["suit_fatigue"] = pool(armour.soaks_fatigue, character.suit_fatigue_lost)
    if character.sniping_penalty is not None:
        sheet["sniping_penalty"] = character.sniping_penalty
    return sheet


def conditions(character: SyregeCharacter, options: SyregeOptions) -> list[str]:
    hit_points = character.hit_points
    if hit_points <= DEATH:
        return ["dead"]
    found = ["coma"] if hit_points <= 0 else []
    for stored in character.conditions:
        if options.fatigue or stored not in FROM_FATIGUE:
            found.append(FROM_FATIGUE.get(stored, stored))
    if options.fatigue and character.fatigue_lost >= 2 * character.max_fatigue and "exhausted" not in found:
        found.append("exhausted")
    return found


def pending(character: SyregeCharacter, options: SyregeOptions) -> list[Pending]:
    items = [item for item in character.pending if options.fatigue or item.kind not in SAVES]
    if character.npc:
        return items
    if character.characteristic_points < 0 and spare_points(character, options):
        items.append(Pending("allocate"))
    rows = options.skill_list()
    items += [
        Pending("specialty", about=skill)
        for skill, level in character.skills.items()
        if level >= SPECIALIST and skill in rows and rows[skill].specialised and skill not in character.specialties
    ]
    if options.psychoses and character.psychosis_points > 0:
        items.append(Pending("psychosis"))
    return items


def spare_points(character: SyregeCharacter, options: SyregeOptions) -> int:
    """How far the characteristics could go down, in all."""
    return sum(max(0, character.characteristics[key] - floor) for key, floor in character.floors(options).items())
