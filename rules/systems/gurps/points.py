"""What a character is worth."""

from collections.abc import Iterator
from decimal import Decimal
from math import ceil

from rules.state import ZERO
from rules.systems.gurps.state import GurpsCharacter, GurpsOptions, Relation
from rules.systems.gurps.tables import TABLES, attribute_cost

HUMAN_AVERAGE = 10
BRACKETS = {"ally": TABLES.allies, "dependent": TABLES.dependents}


def relation_cost(relation: Relation) -> int:
    """Negative for a dependent or an enemy. Halves round up."""
    if brackets := BRACKETS.get(relation.kind):
        base = Decimal(next((cost for most, cost in brackets if relation.points <= most), brackets[-1][1]))
    else:
        base = Decimal(relation.points if relation.kind == "patron" else -relation.points)
    if relation.kind == "dependent":
        base *= TABLES.closeness[relation.closeness].factor
    elif relation.kind == "ally":
        base += relation.special
    return ceil(base * TABLES.frequencies[relation.frequency].factor)


def trait_costs(character: GurpsCharacter, options: GurpsOptions) -> Iterator[int]:
    """One price for each advantage, disadvantage and relation."""
    for key, level in (*character.advantages.items(), *character.disadvantages.items()):
        if trait := options.trait(key):
            yield trait.cost(level)
    yield from map(relation_cost, character.relations)


def points(character: GurpsCharacter, options: GurpsOptions) -> dict[str, int | Decimal]:
    costs = list(trait_costs(character, options))
    scores = (*character.attributes.values(), *(HUMAN_AVERAGE + shift for shift in character.racial.values()))
    parts: dict[str, int | Decimal] = {
        "attributes": sum(map(attribute_cost, scores)),
        "advantages": sum(cost for cost in costs if cost > 0),
        "disadvantages": sum(cost for cost in costs if cost < 0),
        "quirks": -len(character.quirks),
        "skills": sum(character.skill_points.values(), ZERO),
    }
    return parts | {"total": sum(parts.values())}
