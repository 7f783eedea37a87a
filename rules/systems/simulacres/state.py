"""What a Simulacres campaign stores, and what follows from it."""

from typing import Annotated

from msgspec import Struct

from rules.fields import ask
from rules.scene import Scene
from rules.state import Character, Experience, Options
from rules.systems.simulacres.tables import TALENTS, Armour, Energy, Talent, Weapon

# The characteristic that sizes each pool.
POOLS = {"hit_points": "endurance", "courage": "wisdom", "stability": "will"}


class Characteristics(Struct, frozen=True, forbid_unknown_fields=True):
    strength: Annotated[int, ask("Strength", "Force", 1, 30)]
    dexterity: Annotated[int, ask("Dexterity", "Adresse", 1, 30)]
    endurance: Annotated[int, ask("Endurance", "Endurance", 1, 30)]
    charisma: Annotated[int, ask("Charisma", "Charisme", 1, 30)]
    empathy: Annotated[int, ask("Empathy", "Empathie", 1, 30)]
    wisdom: Annotated[int, ask("Wisdom", "Sagesse", 1, 30)]
    intellect: Annotated[int, ask("Intellect", "Intellect", 1, 30)]
    observation: Annotated[int, ask("Observation", "Observation", 1, 30)]
    will: Annotated[int, ask("Will", "Volonté", 1, 30)]


class Realms(Struct, frozen=True, forbid_unknown_fields=True):
    void: Annotated[int, ask("Void", "Néant", -10, 10)] = -2
    mineral: Annotated[int, ask("Mineral", "Minéral", -10, 10)] = 0
    plant: Annotated[int, ask("Plant", "Végétal", -10, 10)] = 0
    animal: Annotated[int, ask("Animal", "Animal", -10, 10)] = 0
    human: Annotated[int, ask("Human", "Humain", -10, 10)] = 0
    mechanical: Annotated[int, ask("Mechanical", "Mécanique", -10, 10)] = 0


Talents = Annotated[dict[str, int], ask("Talents", "Talents", -10, 12, keys="talents", free=True)]
Energies = Annotated[dict[str, int], ask("Energies", "Énergies", 0, 10, keys="energies", free=True)]


class Persona(Character, frozen=True, kw_only=True):
    characteristics: Annotated[Characteristics, ask("Characteristics", "Caractéristiques")]
    talents: Talents = {}
    energies: Energies = {}
    realms: Annotated[Realms, ask("Realms", "Règnes", advanced=True)] = Realms()
    hit_points_lost: Annotated[int, ask("Hit points lost", "Points de vie perdus", 0)] = 0
    courage_lost: Annotated[int, ask("Courage lost", "Points de courage perdus", 0)] = 0
    stability_lost: Annotated[int, ask("Stability lost", "Points de stabilité perdus", 0)] = 0
    rested_hours: int = 0  # towards the next hit point
    calm_hours: int = 0  # towards the next point of stability
    experience: Annotated[Experience, ask("Adventure points", "Points d’aventure")] = Experience()

    def score(self, characteristic: str) -> int:
        score: int = getattr(self.characteristics, characteristic)
        return score

    def maximum(self, pool: str) -> int:
        """7 up to a characteristic of 8, then 8 from 9, 9 from 12 and 10 from 15."""
        return max(7, min(10, 5 + self.score(POOLS[pool]) // 3))

    def left(self, pool: str) -> int:
        lost: int = getattr(self, f"{pool}_lost")
        return self.maximum(pool) - lost


class SimulacresOptions(Options, frozen=True, kw_only=True):
    characteristic_points: Annotated[int, ask("Characteristic points", "Points de caractéristiques", 54, 126)] = 90
    energy_points: Annotated[int, ask("Energy points", "Points d’énergie", 0, 30)] = 3
    talents: Annotated[dict[str, Talent], ask("Talents", "Talents", keys="talents", free=True)] = {}
    energies: Annotated[dict[str, Energy], ask("Energies", "Énergies", keys="energies", free=True)] = {}
    weapons: Annotated[dict[str, Weapon], ask("Weapons", "Armes", keys="weapons", free=True)] = {}
    armour: Annotated[dict[str, Armour], ask("Armour", "Armures", keys="armour", free=True)] = {}

    def talent(self, key: str) -> Talent:
        """Talents are freely named, so every name has a row."""
        return self.talents.get(key) or TALENTS.get(key) or Talent()

    def level(self, character: Persona, talent: str) -> int:
        return character.talents.get(talent, self.talent(talent).untrained)


SimulacresScene = Scene[Persona, SimulacresOptions]
