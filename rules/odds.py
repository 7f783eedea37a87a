"""Exact odds of a check, found by running its own rule on every throw that it could get."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement, product
from math import comb, factorial, prod
from typing import Any, NamedTuple

from rules.command import Check
from rules.commands.checks import Resolve
from rules.dice import Throw
from rules.refusals import Refusal
from rules.scene import Scene
from rules.state import CAMPAIGN, World
from rules.system import AnySystem

MOST_CASES = 60_000  # about a second of work
MOST_PIPS = 2_000

Case = tuple[tuple[int, ...], int]  # faces, and how many throws they stand for


class Odds(NamedTuple):
    success: Fraction
    grades: dict[str, Fraction]  # from worst to best, the impossible left out


class _Unthrown(Exception):
    def __init__(self, throw: Throw) -> None:
        self.throw = throw


class _Scripted:
    def __init__(self, throws: Sequence[tuple[int, ...]]) -> None:
        self.throws = iter(throws)

    def roll(self, throw: Throw) -> Sequence[int]:
        if (faces := next(self.throws, None)) is None:
            raise _Unthrown(throw)
        return faces


def odds(system: AnySystem, world: World, check: Check | Resolve[Any]) -> Odds:
    ways: Counter[tuple[str, bool, int]] = Counter()
    branches: list[tuple[tuple[tuple[int, ...], ...], int, int]] = [((), 1, 1)]
    budget = MOST_CASES
    while branches:
        throws, weight, out_of = branches.pop()
        try:
            result = check.decide(Scene(system, world, _Scripted(throws), place=0))
        except _Unthrown as unthrown:
            throw = unthrown.throw
            budget -= _count_cases(throw)
            if budget < 0 or throw.number * throw.sides > MOST_PIPS:
                raise Refusal(
                    "out_of_range",
                    "This roll has too many outcomes to work out its odds.",
                    "Ce jet a trop d’issues pour en calculer les chances.",
                ) from None
            out_of *= throw.sides**throw.number
            cases = _cases(throw.number, throw.sides, throw.reads)
            branches.extend(((*throws, faces), weight * count, out_of) for faces, count in cases)
        else:
            ways[result.grade, result.success, out_of] += weight
    grades = dict.fromkeys(system.terms(world(CAMPAIGN).options)["grades"], Fraction(0))
    for (grade, _, out_of), weight in ways.items():
        grades[grade] += Fraction(weight, out_of)
    success = sum((Fraction(weight, out_of) for (_, won, out_of), weight in ways.items() if won), Fraction(0))
    return Odds(success, {grade: chance for grade, chance in grades.items() if chance})


def _count_cases(throw: Throw) -> int:
    if throw.reads == "total":
        return throw.number * (throw.sides - 1) + 1
    if throw.reads == "faces":
        return comb(throw.number + throw.sides - 1, throw.number)
    return int(throw.sides**throw.number)


@lru_cache(maxsize=32)
def _cases(count: int, sides: int, reads: str) -> Sequence[Case]:
    faces = range(1, sides + 1)
    if reads == "order":
        return [(throw, 1) for throw in product(faces, repeat=count)]
    if reads == "faces":
        return [
            (throw, factorial(count) // prod(map(factorial, Counter(throw).values())))
            for throw in combinations_with_replacement(faces, count)
        ]
    totals = Counter({0: 1})
    for _ in range(count):
        before, totals = totals, Counter()
        for (total, weight), face in product(before.items(), faces):
            totals[total + face] += weight
    return [((total,), weight) for total, weight in totals.items()]
