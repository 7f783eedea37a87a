"""The demo's cast and story."""

from typing import Any

from msgspec import Struct

from rules.catalogue import load
from rules.systems.syrege.tables import PACKAGE


class Member(Struct, frozen=True):
    key: str
    name: str
    age: int
    favourites: tuple[str, ...]
    specialties: dict[str, str]
    sheet: dict[str, Any]


class Foe(Struct, frozen=True):
    name: str
    skills: dict[str, int]
    weapon: str
    armour: str | None = None


class Evening(Struct, frozen=True):
    title: str
    recap: str = ""


class Episode(Struct, frozen=True):
    title: str
    foe: str
    figure: str
    loot: str
    skills: tuple[str, ...]
    days_after: int
    sessions: tuple[Evening, ...]


class Script(Struct, frozen=True):
    name: str
    party: tuple[Member, ...]
    foes: dict[str, Foe]
    adventures: tuple[Episode, ...]


SCRIPT = load(PACKAGE, "demo.toml", Script)
