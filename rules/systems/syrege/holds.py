"""Bare-handed holds: taking one, keeping it, and losing it."""

from typing import Annotated

from rules.command import Command, Result, Who
from rules.events.character import ConditionSet
from rules.fields import CharacterKey, TargetKey, ask
from rules.refusals import Refusal
from rules.systems.syrege.arms import Stance
from rules.systems.syrege.events import HoldLoosened, Seized
from rules.systems.syrege.melee import strive
from rules.systems.syrege.rolls import gather
from rules.systems.syrege.state import SyregeCharacter, SyregeScene
from rules.text import Text, Words

HOLD_MARGIN = 2


def wrestle(scene: SyregeScene, holder: SyregeCharacter, victim: SyregeCharacter, *, agile: bool) -> bool:
    """Strength against Strength, with the dice of Agility too if `agile`. A tie frees the victim."""
    levels = []
    for character, purpose in ((holder, "hold"), (victim, "resist")):
        pool = gather(scene, character, "strength")
        if agile:
            scene.cite(character, "skills", "agility")
            dice = character.level("strength") + character.level("agility")
            # Two skills at once are neither of them, and earn no cross.
            pool = pool._replace(skill=None, dice=max(dice, 1), untrained=not dice)
        levels.append(strive(scene, Stance(pool, None, pool.untrained), purpose).level)
    scene.step("The hold needs the higher level of the two.", "La prise demande le plus haut des deux niveaux.")
    if held := levels[0] > levels[1]:
        scene.emit(Seized(victim.key, holder.key))
    return held


def end_round(scene: SyregeScene, character: SyregeCharacter) -> None:
    """A hold lasts to the end of the round after the one in which it was taken or kept, if the holder does."""
    if "held" not in character.conditions:
        return
    holder = scene.find(character.held_by)
    if character.hold_is_fresh and holder and not scene.system.incapacity(holder, scene.options):
        scene.emit(HoldLoosened(character.key))
    else:
        scene.emit(ConditionSet(character.key, "held", False))


class Grip(Result, frozen=True):
    held: bool


class KeepHold(Command, tag="keep_hold", frozen=True, kw_only=True):
    label = Text("Keep a hold", "Maintenir une immobilisation")
    topic = "combat"
    who = Who.OWNER

    character: CharacterKey
    target: TargetKey
    let_go: Annotated[bool, ask("Let go instead", "Lâcher prise plutôt")] = False

    def decide(self, scene: SyregeScene) -> Grip:
        holder, victim = scene.able(self.character), scene.living(self.target)
        if "held" not in victim.conditions or victim.held_by != holder.key:
            raise Refusal(
                "not_now",
                "{name} has no hold on {target}.",
                "{name} n’immobilise pas {target}.",
                name=holder.name,
                target=victim.name,
            )
        held = not self.let_go and wrestle(scene, holder, victim, agile=True)
        if not held:
            scene.emit(ConditionSet(self.target, "held", False))
        return Grip(held)

    def summary(self, result: Grip, words: Words) -> Text:
        names = {"name": words.name(self.character), "target": words.name(self.target)}
        if result.held:
            return Text("{name} keeps {target} pinned.", "{name} maintient sa prise sur {target}.", **names)
        if self.let_go:
            return Text("{name} lets {target} go.", "{name} relâche {target}.", **names)
        return Text("{target} breaks free of {name}.", "{target} échappe à {name}.", **names)


COMMANDS = (KeepHold,)
