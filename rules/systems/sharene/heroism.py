"""Hero points: bending a roll, or buying a stroke of luck."""

from typing import Annotated, Self

from msgspec import Struct
from msgspec.structs import replace

from rules.command import Command, Result, Who
from rules.commands.checks import at_least
from rules.fields import CharacterKey, Reason, TargetKey, ask
from rules.refusals import Refusal
from rules.systems.sharene.chances import BEST, FAILED, GRADES
from rules.systems.sharene.events import HeroPointsChanged
from rules.systems.sharene.state import Adventurer, ShareneScene
from rules.systems.sharene.tables import TERMS
from rules.text import Text, Words


class Hero(Struct, frozen=True, forbid_unknown_fields=True):
    shift: Annotated[int, ask("Improve one’s own roll", "Améliorer son propre jet", 0, 10)] = 0
    resist: Annotated[int, ask("Worsen the roll made against one", "Dégrader le jet subi", 0, 10)] = 0


HeroSpend = Annotated[Hero | None, ask("Hero points", "Points d’héroïsme", advanced=True)]


class Opposed(Command, frozen=True, kw_only=True):
    """A roll against someone, on which either side may spend hero points."""

    who = Who.OWNER

    character: CharacterKey
    target: TargetKey
    hero: HeroSpend = None
    target_hero: Annotated[
        Hero | None, ask("Target’s hero points", "Points d’héroïsme de la cible", gm=True, advanced=True)
    ] = None

    def sides(self, scene: ShareneScene) -> tuple[Adventurer, Adventurer]:
        """The two characters, once each has paid."""
        if self.character == self.target:
            raise Refusal("invalid", "Choose someone else as the target.", "Choisissez une autre cible.").at("target")
        actor, target = scene.able(self.character), scene.living(self.target)
        spend(scene, actor, self.hero)
        spend(scene, target, self.target_hero, targeted=True)
        return actor, target

    def boosted(self, character: str, hero: Hero) -> Self:
        if character == self.character:
            return replace(self, hero=at_least(self.hero, hero))
        if character == self.target:
            return replace(self, target_hero=at_least(self.target_hero, hero))
        return super().boosted(character, hero)


def spend(scene: ShareneScene, character: Adventurer, hero: Hero | None, targeted: bool = False) -> None:
    if hero is None:
        return
    if hero.resist and not targeted:
        raise Refusal(
            "invalid", "Only the target of a roll can resist it.", "Seule la cible d’un jet peut y résister."
        ).at("hero")
    if points := hero.shift + hero.resist:
        _pay(scene, character, points)


def _pay(scene: ShareneScene, character: Adventurer, points: int) -> None:
    if scene.secret and not character.npc:
        raise Refusal("invalid", "Nothing can be spent on a secret roll.", "On ne dépense rien sur un jet secret.")
    if points > character.hero_points:
        raise Refusal(
            "not_enough",
            "{name} has too few hero points to spend {points}.",
            "{name} n’a pas assez de points d’héroïsme pour en dépenser {points}.",
            name=character.name,
            points=points,
        )
    scene.emit(HeroPointsChanged(character.key, -points))


def bent(scene: ShareneScene, quality: int, own: Hero | None, against: Hero | None = None) -> int:
    """The quality after the roller's hero points, then the target's."""
    shift, resist = own.shift if own else 0, against.resist if against else 0
    if shift or resist:
        quality = min(FAILED, max(BEST, quality - shift) + resist)
        scene.step(
            "Hero points, {shift} for and {resist} against: {grade}.",
            "Points d’héroïsme, {shift} pour et {resist} contre : {grade}.",
            shift=shift,
            resist=resist,
            grade=TERMS["grades"][GRADES[quality]],
        )
    return quality


class Luck(Command, tag="luck", frozen=True, kw_only=True):
    label = Text("Stroke of luck", "Coup de chance")
    topic = "roll"

    character: CharacterKey
    points: Annotated[int, ask("Hero points", "Points d’héroïsme", 1, 100)] = 1
    reason: Reason

    def decide(self, scene: ShareneScene) -> Result:
        _pay(scene, scene.living(self.character), self.points)
        return Result()

    def summary(self, result: Result, words: Words) -> Text:
        return Text(
            "Luck smiles on {name}, for {points}: {reason}.",
            "La chance sourit à {name}, pour {points} : {reason}.",
            name=words.name(self.character),
            points=hero_points(self.points),
            reason=self.reason,
        )


def hero_points(count: int) -> Text:
    if count == 1:
        return Text("1 hero point", "1 point d’héroïsme")
    return Text("{count} hero points", "{count} points d’héroïsme", count=count)


COMMANDS = (Luck,)
