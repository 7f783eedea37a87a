"""A new character, bought with creation points."""

from typing import Annotated, Any

from msgspec import Struct
from msgspec.structs import asdict

from rules.catalogue import unknown
from rules.fields import ask
from rules.refusals import Refusal
from rules.systems.sharene.state import BEST_CHARACTERISTIC, Adventurer, Characteristics, ShareneOptions, ShareneScene
from rules.text import Text

FREE_SCORE = 5
STARTING_HERO_POINTS = 3

STOCK_SHEET = {
    "characteristics": {"strength": 9, "dexterity": 9, "willpower": 8, "perception": 8, "intelligence": 8},
    "talents": {"melee": 3, "brawling": 2, "dodge": 2, "vigilance": 2},
    "weapon": "short_sword",
    "defence": "melee",
}


class NewSheet(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    characteristics: Annotated[Characteristics, ask("Characteristics", "Caractéristiques")]
    talents: Annotated[dict[str, int], ask("Talents", "Talents", 0, 100, keys="talents")] = {}
    weapon: Annotated[str | None, ask("Weapon in hand", "Arme en main", choices="weapons")] = None
    armour: Annotated[str | None, ask("Armour", "Armure", choices="armour")] = None
    defence: Annotated[str | None, ask("Usual defence", "Défense habituelle", choices="defences")] = None


def price(sheet: NewSheet, options: ShareneOptions) -> int:
    points = sum(max(0, score - FREE_SCORE) for score in asdict(sheet.characteristics).values())
    talents = sum(options.talent_cost + options.level_cost * (level - 1) for level in sheet.talents.values() if level)
    return points * options.characteristic_cost + talents


def create(scene: ShareneScene, identity: dict[str, Any], sheet: NewSheet, veteran: bool) -> Adventurer:
    _check_names(scene, sheet)
    if not veteran:
        _check_limits(scene, sheet)
    return Adventurer(**identity, **asdict(sheet), hero_points=STARTING_HERO_POINTS)


def _check_names(scene: ShareneScene, sheet: NewSheet) -> None:
    known = scene.system.terms(scene.options)
    for talent in sheet.talents:
        if talent not in known["talents"]:
            raise unknown(Text("talent", "Talent"), talent).at(f"sheet.talents.{talent}")
    for slot, kind in (("weapon", "weapons"), ("armour", "armour"), ("defence", "defences")):
        if (key := getattr(sheet, slot)) is not None and key not in known[kind]:
            raise unknown(scene.term("slots", slot), key).at(f"sheet.{slot}")


def _check_limits(scene: ShareneScene, sheet: NewSheet) -> None:
    for key, score in asdict(sheet.characteristics).items():
        if not FREE_SCORE <= score <= BEST_CHARACTERISTIC:
            raise Refusal(
                "out_of_range",
                "{characteristic} must be from {low} to {high} at creation.",
                "{characteristic} doit valoir de {low} à {high} à la création.",
                characteristic=scene.term("characteristics", key),
                low=FREE_SCORE,
                high=BEST_CHARACTERISTIC,
            ).at(f"sheet.characteristics.{key}")
    if (spent := price(sheet, scene.options)) > scene.options.creation_points:
        raise Refusal(
            "over_budget",
            "This sheet costs {spent} creation points, out of {allowed}.",
            "Cette fiche coûte {spent} points de création, sur {allowed}.",
            spent=spent,
            allowed=scene.options.creation_points,
        ).at("sheet")
