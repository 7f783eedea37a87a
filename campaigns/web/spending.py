"""Whether to offer a spend on a roll. No game is named here, so the rules are asked."""

from typing import Any

from msgspec.structs import replace

from campaigns.reading.entries import ShownEntry
from campaigns.reading.reader import Reader
from rules.command import Command
from rules.commands.checks import obstacle
from rules.dice import NoDice
from rules.fields import describe
from rules.log.corrections import standing
from rules.refusals import Refusal
from rules.scene import Scene
from rules.validation import parse


def can_spend(reader: Reader, entry: ShownEntry, character: str) -> bool:
    """False if, on today's sheets, the smallest spend is what stops that roll. In doubt, `submit` decides."""
    hero_type = reader.game.hero_type
    if not (hero_type and entry.draws and "hero" in entry.command):
        return False
    cheapest = describe(hero_type).fields[0]
    least = parse({cheapest.name: True if cheapest.kind == "boolean" else 1}, hero_type)
    try:
        unaided = _unaided(reader, entry)
    except Refusal:
        return True
    try:
        aided = unaided.boosted(character, least)
    except Refusal:
        return False
    return _reaches_the_dice(reader, entry, aided) or not _reaches_the_dice(reader, entry, unaided)


def _unaided(reader: Reader, entry: ShownEntry) -> Command:
    command: Any
    if kind := reader.game.commands.get(entry.type):
        command = parse(entry.command, kind)
    else:
        command = standing(reader.history, entry.place).command
    unaided: Command = replace(command, **{name: None for name in ("hero", "target_hero") if hasattr(command, name)})
    return unaided


def _reaches_the_dice(reader: Reader, entry: ShownEntry, command: Command) -> bool:
    return obstacle(command, Scene(reader.game, reader.world, NoDice(), entry.place, entry.visibility == "gm")) is None
