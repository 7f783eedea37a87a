"""The table that a run prints."""

from collections.abc import Iterable
from typing import NamedTuple

HEADER = "| Work | Figures | Result | Target | Met |\n|---|---|---|---|---|"


class Line(NamedTuple):
    work: str
    figures: str
    result: str
    target: str = ""
    met: bool | None = None

    def __str__(self) -> str:
        met = {True: "yes", False: "**no**", None: ""}[self.met]
        return f"| {self.work} | {self.figures} | {self.result} | {self.target} | {met} |"


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 0.5 else f"{seconds * 1000:.{2 if seconds < 0.01 else 0}f} ms"


def pair(ours: float, other: float) -> str:
    return f"{duration(ours)}, against {duration(other)}"


def speed(work: str, ours: float, other: float, at_least: float) -> Line:
    ratio = other / ours
    return Line(work, pair(ours, other), f"{ratio:.2f} × the speed", f"at least {at_least}", ratio >= at_least)


def cost(work: str, ours: float, other: float, at_most: float | None = None) -> Line:
    ratio = ours / other
    target, met = (f"at most {at_most}", ratio <= at_most) if at_most else ("", None)
    return Line(work, pair(ours, other), f"{ratio:.2f} × the time", target, met)


def table(lines: Iterable[Line]) -> str:
    return "\n".join([HEADER, *map(str, lines)])
