"""What an expression is made of, once it has been read."""

import math
import operator
from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct

from rules.fields import DECIMAL_PLACES

Number = int | Fraction


class Test(NamedTuple):
    """The values of a die that a modifier applies to."""

    comparison: str
    number: int

    def passes(self, value: int) -> bool:
        return COMPARISONS[self.comparison](value, self.number)


class Reroll(NamedTuple):
    test: Test
    once: bool


class Explosion(NamedTuple):
    test: Test
    compounds: bool  # the new die adds to the one that exploded, instead of joining the others


class Selection(NamedTuple):
    keeps: bool
    highest: bool
    number: int


class Tally(NamedTuple):
    success: Test
    failure: Test | None


class Pool(Struct, frozen=True):
    """Dice of one size, and what is done with them."""

    text: str
    count: "Node"
    values: range  # of faces 1, 2, 3...: a Fate die's run from -1 to 1
    reroll: Reroll | None
    explosion: Explosion | None
    selection: Selection | None
    tally: Tally | None


class Stat(Struct, frozen=True):
    name: str


class Chain(Struct, frozen=True):
    """Operations of equal precedence, from left to right."""

    first: "Node"
    rest: "tuple[tuple[str, Node], ...]"


class Function(Struct, frozen=True):
    name: str
    arguments: "tuple[Node, ...]"


Node = Number | Pool | Stat | Chain | Function

COMPARISONS: Mapping[str, Callable[[int, int], bool]] = {">=": operator.ge, "<=": operator.le, "=": operator.eq}
OPERATIONS: Mapping[str, Callable[[Number, Number], Number]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
}
# None of these falls when an argument rises, which `Formula` relies on to find its bounds.
FUNCTIONS: Mapping[str, Callable[..., Number]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda number: math.floor(number + Fraction(1, 2)),
    "min": min,
    "max": max,
}


def as_decimal(number: Number) -> Decimal:
    """For storing or showing. Only here is a third rounded."""
    if number.denominator == 1:
        return Decimal(number.numerator)
    scale: int = 10**DECIMAL_PLACES
    return Decimal(round(number * scale)) / scale
