"""Chases. The vehicle that flees keeps the gap to each pursuer, in squares."""

from typing import Annotated, Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.command import Command, Result
from rules.fields import ask
from rules.refusals import Refusal
from rules.systems.road_warrior.checks import Difficulty, attempt, score
from rules.systems.road_warrior.events import GapChanged, PursuitBegan, PursuitEnded, WheelTaken, Wounded
from rules.systems.road_warrior.state import HouseRules, Road, Survivor, person, vehicle
from rules.systems.road_warrior.tables import MODELS, SKILLS
from rules.text import Text, Words

HALVES_OF_SPEED = {"fumble": 0, "failure": 1, "success": 2, "critical": 3}
CRASH_DIE = 6

Fleeing = Annotated[str, ask("Fleeing vehicle", "Véhicule en fuite", choices="characters")]
Outcome = Literal["caught", "escaped"]


class ChaseCommand(Command, frozen=True):
    topic = "encounter"
    campaign_wide = True  # played in the open, like an encounter, though its vehicles are not player characters


class StartChase(ChaseCommand, tag="start_chase", frozen=True, kw_only=True):
    """Give it again, with the same target, for each further pursuer."""

    label = Text("Start a chase", "Lancer une poursuite")

    character: Annotated[str, ask("Pursuing vehicle", "Véhicule poursuivant", choices="characters")]
    driver: Annotated[str, ask("Pursuing driver", "Conducteur poursuivant", choices="characters")]
    target: Fleeing
    target_driver: Annotated[str, ask("Fleeing driver", "Conducteur en fuite", choices="characters")]
    gap: Annotated[int, ask("Gap, in squares", "Écart, en cases", 1, 1_000)] = 10

    def named(self) -> tuple[str, ...]:
        return self.character, self.driver, self.target, self.target_driver

    def decide(self, scene: Road) -> Result:
        for one, other in ((self.character, self.target), (self.driver, self.target_driver)):
            scene.opponent(scene.character(one), other)
        for key, driver in ((self.character, self.driver), (self.target, self.target_driver)):
            vehicle(scene.able(key))
            person(scene.able(driver))
            scene.emit(WheelTaken(key, driver))
        if self.character in (quarry := scene.character(self.target)).pursuers:
            raise Refusal("exists", "It is chasing {name} already.", "Il poursuit déjà {name}.", name=quarry.name)
        if self.gap >= (most := scene.options.escape_gap):
            raise Refusal(
                "out_of_range", "A chase ends at a gap of {most}.", "Une poursuite cesse à {most} cases.", most=most
            ).at("gap")
        scene.emit(PursuitBegan(self.target, self.character, self.gap))
        return Result()

    def summary(self, result: Result, words: Words) -> Text:
        pursuer, driver, quarry, other = map(words.name, self.named())
        return Text(
            "{driver} ({pursuer}) chases {other} ({quarry}), at a gap of {gap}.",
            "{driver} ({pursuer}) prend en chasse {other} ({quarry}), avec un écart de {gap}.",
            driver=driver,
            pursuer=pursuer,
            other=other,
            quarry=quarry,
            gap=self.gap,
        )


class TakeWheel(ChaseCommand, tag="take_wheel", frozen=True, kw_only=True):
    label = Text("Change a driver", "Changer de conducteur")

    character: Annotated[str, ask("Driver", "Conducteur", choices="characters")]
    target: Annotated[str, ask("Vehicle", "Véhicule", choices="characters")]

    def decide(self, scene: Road) -> Result:
        person(scene.able(self.character))
        vehicle(scene.character(self.target))
        scene.emit(WheelTaken(self.target, self.character))
        return Result()

    def summary(self, result: Result, words: Words) -> Text:
        name, driven = map(words.name, self.named())
        return Text("{name} takes the wheel of {of}.", "{name} prend le volant de {of}.", name=name, of=driven)


class Move(Struct, frozen=True):
    vehicle: str
    grade: str | None  # None if it could not move
    squares: int = 0
    damage: int = 0
    outcome: Outcome | None = None  # for a pursuer whose chase is over

    def told(self, words: Words) -> Text:
        if self.grade is None:
            en, fr = "{name} is at a standstill.", "{name} est à l’arrêt."
        elif self.damage:
            en, fr = "{name} crashes, for {damage} damage.", "{name} a un accident, pour {damage} de dommages."
        else:
            en, fr = "{name} moves {squares} ({grade}).", "{name} avance de {squares} ({grade})."
        grade = words.term("grades", self.grade or "")
        return Text(en, fr, name=words.name(self.vehicle), squares=self.squares, damage=self.damage, grade=grade)


class Chased(Result, frozen=True):
    quarry: Move
    pursuers: tuple[Move, ...]

    def named(self) -> tuple[str, ...]:
        return tuple(move.vehicle for move in self.pursuers)


ENDINGS = {
    "caught": ("{name} catches up with {quarry}!", "{name} rattrape {quarry} !"),
    "escaped": ("{quarry} shakes off {name}!", "{quarry} sème {name} !"),
}


class ChaseRound(ChaseCommand, tag="chase_round", frozen=True, kw_only=True):
    label = Text("Play a round of a chase", "Jouer un round de poursuite")

    character: Fleeing
    difficulty: Difficulty = 10

    def decide(self, scene: Road) -> Chased:
        quarry = _chased(scene, self.character)
        pursuers = [found for key in sorted(quarry.pursuers) if (found := scene.find(key))]
        flight, *moves = (self._move(scene, driven) for driven in (quarry, *pursuers))
        return Chased(flight, tuple(_close_in(scene, quarry, flight, move) for move in moves))

    def _move(self, scene: Road, driven: Survivor) -> Move:
        rules, driver = scene.options, scene.find(driven.driver or "")
        if driver is None or any(scene.system.incapacity(subject, rules) for subject in (driver, driven)):
            return Move(driven.key, None)
        bonus = score(scene, driver, _skill_for(driven, rules))
        scene.cite(driven, "speed")
        check = attempt(scene, f"driving:{driven.key}", driver, bonus, 0, self.difficulty, driven)
        damage = scene.total(f"crash:{driven.key}", 1, CRASH_DIE, driver) if check.fumble else 0
        if damage:
            scene.emit(Wounded(driven.key, damage))
        return Move(driven.key, check.grade, driven.speed * HALVES_OF_SPEED[check.grade] // 2, damage)

    def summary(self, result: Chased, words: Words) -> Text:
        endings = (
            Text(*ENDINGS[move.outcome], name=words.name(move.vehicle), quarry=words.name(self.character))
            for move in result.pursuers
            if move.outcome
        )
        return Text.join(*(move.told(words) for move in (result.quarry, *result.pursuers)), *endings)


class EndChase(ChaseCommand, tag="end_chase", frozen=True, kw_only=True):
    label = Text("Call off a chase", "Arrêter une poursuite")

    character: Fleeing

    def decide(self, scene: Road) -> Result:
        for pursuer in sorted(_chased(scene, self.character).pursuers):
            scene.emit(PursuitEnded(self.character, pursuer))
        return Result()

    def summary(self, result: Result, words: Words) -> Text:
        name = words.name(self.character)
        return Text("The chase after {name} is over.", "La poursuite de {name} s’arrête.", name=name)


def _chased(scene: Road, key: str) -> Survivor:
    quarry = vehicle(scene.character(key))
    if not quarry.pursuers:
        raise Refusal("not_now", "Nobody is chasing {name}.", "Personne ne poursuit {name}.", name=quarry.name)
    return quarry


def _skill_for(driven: Survivor, rules: HouseRules) -> str:
    """Never refuses, though house rows may have been withdrawn: other drivers have rolled already."""
    model = (MODELS | rules.vehicles).get(driven.model or "")
    return model.skill if model and model.skill in SKILLS | rules.skills else "driving"


def _close_in(scene: Road, quarry: Survivor, flight: Move, move: Move) -> Move:
    before, change = quarry.pursuers[move.vehicle], flight.squares - move.squares
    gap = scene.emit(GapChanged(quarry.key, move.vehicle, change)).pursuers[move.vehicle]
    scene.step(
        "The gap to {name} goes from {before} to {gap}.",
        "L’écart avec {name} passe de {before} à {gap}.",
        name=scene.character(move.vehicle).name,
        before=before,
        gap=gap,
    )
    if 0 < gap < scene.options.escape_gap:
        return move
    scene.emit(PursuitEnded(quarry.key, move.vehicle))
    return replace(move, outcome="escaped" if gap else "caught")


COMMANDS = (StartChase, TakeWheel, ChaseRound, EndChase)
