"""How a Simulacres sheet reads."""

from msgspec.structs import asdict

from rules.layout import CHARACTERISTICS, EXPERIENCE, Section, Sheet, Stat
from rules.state import pool
from rules.systems.simulacres.state import Persona
from rules.text import Text

ADVENTURE_POINTS = Text("Adventure points", "Points d’aventure")
_TALENTS = Text("Talents", "Talents")


def _pool(field: str, en: str, fr: str) -> Stat:
    return Stat(field, Text(en, fr), chart=True, glance=True, lost=f"{field}_lost")


LAYOUT = (
    Section(CHARACTERISTICS.label, (CHARACTERISTICS._replace(advance="characteristic"),)),
    Section(
        Text("Health", "Santé"),
        (
            _pool("hit_points", "Hit points", "Points de vie"),
            _pool("courage", "Courage", "Points de courage"),
            _pool("stability", "Stability", "Stabilité psychique"),
        ),
    ),
    Section(_TALENTS, (Stat("talents", _TALENTS, "talents", chart=True, roll="talent", advance="talent"),)),
    Section(
        Text("Energies and realms", "Énergies et règnes"),
        (
            Stat("energies", Text("Energies", "Énergies"), "energies", chart=True, advance="energy"),
            Stat("realms", Text("Realms", "Règnes"), "realms"),
        ),
    ),
    Section(Text("Progression", "Progression"), (EXPERIENCE._replace(label=ADVENTURE_POINTS),)),
)


def values(character: Persona) -> Sheet:
    return {
        "characteristics": asdict(character.characteristics),
        "hit_points": pool(character.maximum("hit_points"), character.hit_points_lost),
        "courage": pool(character.maximum("courage"), character.courage_lost),
        "stability": pool(character.maximum("stability"), character.stability_lost),
        "talents": dict(character.talents),
        "energies": {"power": 0, "precision": 0, "speed": 0, **character.energies},
        "realms": asdict(character.realms),
        "experience": character.experience.shown(),
    }
