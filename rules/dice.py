"""Where faces come from. The rules ask for them by purpose and never know the source."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple, Protocol

from msgspec import Struct
from msgspec.structs import replace

from rules.refusals import Refusal

Source = Literal["typed", "server", "committed", "imported"]
Face = tuple[int, Source]
# Every face that a place has had, by purpose and sides, in the order drawn.
Kept = Mapping[tuple[str, int], Sequence[Face]]
Weights = Mapping[int, int]  # each outcome, and in how many equally likely ways it comes up


class Draw(Struct, frozen=True, gc=False):
    """Faces that were drawn together. One purpose may take several draws."""

    purpose: str
    sides: int
    faces: tuple[int, ...]
    source: Source
    by: str  # the character who rolled, if any
    kept: bool = False  # taken over from an earlier version of the place


class Throw(Struct, frozen=True, gc=False):
    """What the rules ask for."""

    purpose: str
    number: int
    sides: int
    by: str = ""
    npc: bool = False
    # What the rules will look at. Odds enumerate no more than that.
    reads: Literal["total", "faces", "order"] = "faces"


class Dice(Protocol):
    def roll(self, throw: Throw) -> Sequence[int]: ...


class Counting:
    """A source that works out odds. It can stand in for a whole series of throws, given their outcomes."""

    def outcome(self, weights: Callable[[], Weights]) -> int:
        raise NotImplementedError


class Fresh(NamedTuple):
    """A source of new faces: `face(purpose, sides, index)`, the index counting that purpose's dice of that size."""

    source: Source
    face: Callable[[str, int, int], int]


class OtherDice(Exception):
    """The rules want dice that the entry never rolled."""


def needed(throw: Throw) -> Refusal:
    return Refusal(
        "dice_needed",
        "Roll {count}d{sides} ({purpose}) and give the faces.",
        "Lancez {count}d{sides} ({purpose}) et indiquez les faces.",
        count=throw.number,
        sides=throw.sides,
        purpose=throw.purpose,
    ).stating(purpose=throw.purpose, count=throw.number, sides=throw.sides)


def faces_by_purpose(draws: Iterable[Draw]) -> dict[str, list[int]]:
    faces: dict[str, list[int]] = {}
    for draw in draws:
        faces.setdefault(draw.purpose, []).extend(draw.faces)
    return faces


def faces_by_die(draws: Iterable[Draw]) -> dict[tuple[str, int], list[Face]]:
    faces: dict[tuple[str, int], list[Face]] = {}
    for draw in draws:
        faces.setdefault((draw.purpose, draw.sides), []).extend((face, draw.source) for face in draw.faces)
    return faces


def source_of(draws: Iterable[Draw]) -> str | None:
    sources = {draw.source for draw in draws}
    return "mixed" if len(sources) > 1 else next(iter(sources), None)


class RecordedDice:
    """An entry's own faces, to judge it again."""

    __slots__ = ("left",)

    def __init__(self, draws: Iterable[Draw]) -> None:
        self.left: dict[tuple[str, int], tuple[int, ...]] = {}
        for draw in draws:
            die = draw.purpose, draw.sides
            self.left[die] = self.left.get(die, ()) + draw.faces

    def roll(self, throw: Throw) -> Sequence[int]:
        die = throw.purpose, throw.sides
        faces = self.left.pop(die, ())
        if len(faces) < throw.number:
            raise OtherDice
        if len(faces) > throw.number:
            self.left[die] = faces[throw.number :]
        return faces[: throw.number]


class NoDice:
    """Stops the rules at their first throw."""

    def roll(self, throw: Throw) -> Sequence[int]:
        raise needed(throw)


class TableDice:
    """The dice of a new entry: first those its place already has, then those typed in, then fresh ones.

    Once a fresh die is drawn nothing is refused any more, or a refusal would be a way to roll again.
    """

    def __init__(
        self,
        fresh: Fresh | None = None,
        *,
        typed: Mapping[str, Sequence[int]] | None = None,
        quick: str | None = None,
        draw_rest: bool = False,
        draw_npcs: bool = False,
        kept: Kept | None = None,
        retyped: Mapping[str, Sequence[int]] | None = None,
    ) -> None:
        self.draws: list[Draw] = []
        self.drew = False
        self._fresh = fresh
        self._typed = {purpose: list(faces) for purpose, faces in (typed or {}).items()}
        self._quick = QuickFaces(quick or "")
        self._strict = (typed is not None or bool(quick) or bool(retyped)) and not draw_rest
        self._draw_npcs = draw_npcs
        self._kept = kept or {}
        self._retyped = retyped or {}
        self._reused: dict[str, list[int]] = {}  # by purpose
        self._by_die: Counter[tuple[str, int]] = Counter()
        self._by_purpose: Counter[str] = Counter()

    def roll(self, throw: Throw) -> Sequence[int]:
        if faces := self._reuse(throw):
            self._reused.setdefault(throw.purpose, []).extend(faces)
        if len(faces) < throw.number and not (throw.npc and self._draw_npcs):
            faces += self._record(throw, self._take_typed(throw, faces), "typed")
        elif throw.npc and self._draw_npcs:
            self._typed.pop(throw.purpose, None)
        if missing := throw.number - len(faces):
            if self._fresh is None:
                raise needed(replace(throw, number=missing))
            first = self._by_die[throw.purpose, throw.sides]
            drawn = [self._fresh.face(throw.purpose, throw.sides, first + index) for index in range(missing)]
            faces += self._record(throw, drawn, self._fresh.source)
            self.drew = True
        return faces

    def close(self) -> None:
        """Refuse faces that were typed for a throw and not used, unless they only repeat those that it had."""
        if not self._strict or self.drew:
            return
        for purpose, surplus in self._typed.items():
            if not surplus or not (count := self._by_purpose[purpose]):
                continue
            reused = self._reused.get(purpose)
            if reused is None or len(reused) < count:
                raise _wrong_count(purpose, count, count + len(surplus))
            had = [face for (name, _), faces in self._kept.items() if name == purpose for face, _ in faces]
            if surplus != reused and surplus != had[: max(count, len(surplus))]:
                raise _has_its_dice(purpose)
        if self._quick and self._by_purpose:
            count = self._by_purpose.total()
            raise Refusal(
                "bad_dice", "Too many faces: this takes {count}.", "Trop de faces : il en faut {count}.", count=count
            ).at("faces")

    def _reuse(self, throw: Throw) -> list[int]:
        kept = self._kept.get((throw.purpose, throw.sides), ())[self._by_die[throw.purpose, throw.sides] :]
        retyped = self._retyped.get(throw.purpose, ())[self._by_purpose[throw.purpose] :]
        faces: list[int] = []
        for index in range(min(throw.number, max(len(kept), len(retyped)))):
            if index < len(kept) and (index >= len(retyped) or retyped[index] == kept[index][0]):
                faces += self._record(throw, [kept[index][0]], kept[index][1], kept=True)
            elif index < len(kept) and kept[index][1] in ("server", "committed"):
                raise Refusal(
                    "bad_dice",
                    "The server rolled that die ({purpose}): only a face that was typed in can be retyped.",
                    "Le serveur a lancé ce dé ({purpose}) : seule une face saisie peut être corrigée.",
                    purpose=throw.purpose,
                ).at("dice")
            else:
                faces += self._record(throw, self._possible([retyped[index]], throw), "typed")
        return faces

    def _take_typed(self, throw: Throw, reused: list[int]) -> list[int]:
        wanted = throw.number - len(reused)
        given = self._typed.get(throw.purpose)
        if given is None:
            faces = self._quick.take(wanted, throw.sides)
        else:
            earlier = self._reused.get(throw.purpose, [])
            untouched = len(earlier) == self._by_purpose[throw.purpose]
            if untouched and len(given) >= len(earlier) + wanted and given[: len(earlier)] == earlier:
                del given[: len(earlier)]  # the whole purpose was typed, not just what it lacked
            elif len(given) == throw.number and given[: len(reused)] == reused:
                del given[: len(reused)]  # or the whole of this throw
            faces, given[:] = given[:wanted], given[wanted:]
        if len(faces) < wanted and self._strict and not self.drew:
            if given is None:
                raise needed(replace(throw, number=wanted))
            before = self._by_purpose[throw.purpose]
            raise _wrong_count(throw.purpose, before + wanted, before + len(faces))
        return self._possible(faces, throw)

    def _possible(self, faces: list[int], throw: Throw) -> list[int]:
        for index, face in enumerate(faces):
            if not 1 <= face <= throw.sides:
                if self.drew:
                    return faces[:index]
                raise Refusal(
                    "bad_dice",
                    "A d{sides} cannot show {face}.",
                    "Un d{sides} ne peut pas donner {face}.",
                    sides=throw.sides,
                    face=face,
                ).at("dice")
        return faces

    def _record(self, throw: Throw, faces: list[int], source: Source, kept: bool = False) -> list[int]:
        if faces:
            draw = Draw(throw.purpose, throw.sides, (), source, throw.by, kept)
            last = self.draws[-1] if self.draws else None
            same = last and Draw(last.purpose, last.sides, (), last.source, last.by, last.kept) == draw
            earlier = self.draws.pop().faces if same else ()
            self.draws.append(Draw(throw.purpose, throw.sides, (*earlier, *faces), source, throw.by, kept))
            self._by_die[throw.purpose, throw.sides] += len(faces)
            self._by_purpose[throw.purpose] += len(faces)
        return faces


class QuickFaces:
    """Faces typed as one string, in the order that the rules ask for them.

    Dice of up to ten sides take a digit each (`2356`, with 0 for 10). A larger die takes a whole
    number, set apart by a space (`17 4`; `00` is 100).
    """

    def __init__(self, text: str) -> None:
        if not re.fullmatch(r"[0-9\s,;+/-]*", text):
            raise Refusal(
                "bad_dice", "Type the faces as digits, as in 2356.", "Saisissez les faces en chiffres, comme 2356."
            ).at("faces")
        self._groups: list[str] = re.findall("[0-9]+", text)

    def __bool__(self) -> bool:
        return bool(self._groups)

    def take(self, count: int, sides: int) -> list[int]:
        faces: list[int] = []
        while self._groups and len(faces) < count:
            group = self._groups.pop(0)
            width = len(group) if sides > 10 else 2 if sides == 10 and group.startswith("10") else 1
            if group[width:]:
                self._groups.insert(0, group[width:])
            faces.append(int(group[:width]) or (sides if sides in (10, 100) else 0))
        return faces


def _wrong_count(purpose: str, wanted: int, given: int) -> Refusal:
    return Refusal(
        "bad_dice",
        "This roll ({purpose}) takes {wanted} dice, not {given}.",
        "Ce jet ({purpose}) demande {wanted} dés, pas {given}.",
        purpose=purpose,
        wanted=wanted,
        given=given,
    ).at("dice")


def _has_its_dice(purpose: str) -> Refusal:
    return Refusal(
        "bad_dice",
        "This roll ({purpose}) has all its dice already. To retype them, give them in “changes.dice”.",
        "Ce jet ({purpose}) a déjà tous ses dés. Pour les corriger, indiquez-les dans « changes.dice ».",
        purpose=purpose,
    ).at("dice")


def too_many_outcomes() -> Refusal:
    en, fr = (
        "This roll has too many outcomes to work out its odds.",
        "Ce jet a trop d’issues pour en calculer les chances.",
    )
    return Refusal("out_of_range", en, fr)
