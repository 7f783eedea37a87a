"""Drafting a correction. It is worked out before the lock is taken, and caught up under it."""

from typing import Any

from django.db.models import Q
from msgspec.structs import replace

from campaigns import access
from campaigns.log.append import Desk, Draft
from campaigns.log.disputes import entry_named, open_dispute, visibility_of_act
from campaigns.log.history import History
from campaigns.log.plays import Cup, check_members, jobs_for, refuse_while_a_job_is_due, signature_of
from campaigns.models import Entry, Mention
from rules.envelope import Envelope
from rules.log.acts import CORRECTION_TYPES, Amend, Boost, Correcting, Reveal, Rule
from rules.log.consequences import THIS_ENTRY, Consequences
from rules.log.corrections import Intent, amended, faces_ever, replacing, standing, undoing
from rules.log.judging import judge
from rules.log.record import Disclosure, Move, Play, names_in
from rules.refusals import Refusal
from rules.state import DueStep


class Correction:
    """An undo, amend, boost or ruling, with its consequences as far as the log went when it was made."""

    def __init__(self, desk: Desk, act: Correcting, envelope: Envelope, *, rehearsal: bool = False) -> None:
        self.act = act
        self.envelope = envelope
        self.history = History(desk.campaign)
        self.play: Play | None = None
        self.disclosure: Disclosure | None = None
        self._rehearsal = rehearsal
        self._drew = False
        self.target = self._target(desk)
        self.visibility = visibility_of_act(self.target, envelope)
        self.intent = self._intent(desk)
        # Once the server has rolled, a refusal would be a way to roll again: so conflicts stand.
        choice = act.conflicts or ("keep" if self._drew else "undo")
        self.consequences = Consequences(desk.campaign.game, self.history, self.intent.changes, choice, act.exceptions)
        self.consequences.advance(desk.campaign.head)

    def is_outdated(self, desk: Desk) -> bool:
        """Whether something since has changed the past, or used the seed that this one drew on."""
        if self.disclosure and desk.member and desk.member.seed != self.disclosure.seed:
            return True
        since = desk.campaign.entries.filter(seq__gt=self.history.horizon)
        return since.filter(type__in=(*CORRECTION_TYPES, Reveal.tag())).exists()

    def draft(self, desk: Desk) -> Draft:
        """Under the lock, and only if it is not outdated."""
        self._target(desk)
        found = self.consequences
        found.advance(desk.campaign.head)
        if not self._drew:
            self._refuse_if_undecided(desk)
        return Draft(
            visibility=self.visibility,
            note=self.envelope.note,
            act=replace(self.act, previewed=None),
            target=self.target.seq if self.play is None else self.play.place,
            about=names_in(self.target.record) | (self.play.names if self.play else {}),
            plays=found.plays,
            moves=[Move(m.place, m.was, desk.seq if m.now == THIS_ENTRY else m.now) for m in found.moves],
            reversals=self.intent.reversals,
            disclosure=self.disclosure,
            new_seeds=[desk.member.number] if self.disclosure and desk.member else (),
            states={subject: found.corrected(subject) for subject in found.first_change},
            first_change=found.first_change,
            checkpoints=found.checkpoints,
            jobs=self._jobs(),
        )

    def _target(self, desk: Desk) -> Entry:
        act, member = self.act, desk.member
        if isinstance(act, Rule):
            target = desk.campaign.entries.get(seq=open_dispute(desk, act.entry).place)
            if act.verdict != "uphold":
                return target
        else:
            target = entry_named(desk, act.entry)
        if isinstance(act, Boost):
            self._require_latest_roll(desk, act, target.place)
        elif member and not member.is_gm and not access.may_take_back(member, target):
            raise _ask_the_gm()
        if not self._rehearsal:
            refuse_while_a_job_is_due(desk)
        return target

    def _intent(self, desk: Desk) -> Intent:
        act = self.act
        changes = act.changes if isinstance(act, Amend | Rule) else None
        if isinstance(act, Rule) and act.verdict != "uphold":
            if changes is not None:
                en, fr = (
                    "Only an upheld dispute takes changes.",
                    "Seule une contestation acceptée prend des modifications.",
                )
                raise Refusal("invalid", en, fr).at("changes")
            return Intent({})
        if changes is None and not isinstance(act, Boost):
            return undoing(self.history, self.target.seq)
        self.play = self._judge_again(desk, standing(self.history, self.target.place), changes)
        return replacing(self.play)

    def _judge_again(self, desk: Desk, old: Play, changes: dict[str, Any] | None) -> Play:
        game, world = desk.campaign.game, self.history.world_before(old.place)
        if isinstance(self.act, Boost):
            command, retyped = old.command.boosted(self.act.character, self.act.hero), None
        else:
            command, retyped = amended(game, old.command, changes or {})
            command = command.signed(signature_of(desk), world)
            if command.members() != old.command.members():
                check_members(desk, command)
        if old.secret:
            access.visibility_for(command, "gm", world)
        kept = faces_ever([*(version.play for version in self.history.versions(old.place)), old])
        cup = Cup(desk, self.envelope, self.visibility, rehearsal=self._rehearsal, kept=kept, retyped=retyped)
        play = judge(game, world, command, cup.dice, old.place, old.secret, old.cause).play
        self.disclosure, self._drew = cup.disclosure, cup.dice.drew
        return play

    def _require_latest_roll(self, desk: Desk, boost: Boost[Any], place: int) -> None:
        rolls = Mention.objects.filter(campaign=desk.campaign, subject=boost.character, seq__gt=place, rolled=True)
        later = desk.campaign.entries.filter(seq__in=rolls.values("seq"), place__gt=place).exclude(visibility="gm")
        places = list(later.order_by("-seq").values_list("place", flat=True)[:200])
        holders = History(desk.campaign).holders(Q(place__in=places))
        if any(holders.get(found, found) for found in places):
            raise Refusal(
                "not_now",
                "That is no longer this character's latest roll.",
                "Ce n’est plus le dernier jet de ce personnage.",
            )

    def _refuse_if_undecided(self, desk: Desk) -> None:
        act, found = self.act, self.consequences
        if act.previewed and act.previewed != found.fingerprint():
            raise Refusal(
                "stale",
                "The game has moved on, and this would now have other consequences. Look at them again.",
                "La partie a avancé, et les conséquences ne sont plus les mêmes. Examinez-les de nouveau.",
            )
        places = [finding.play.place for finding in found.conflicts]
        if places and desk.member and not desk.member.is_gm:
            raise Refusal(
                "conflicts",
                "Later entries depend on this one: ask the GM.",
                "Des entrées plus récentes dépendent de celle-ci : voyez avec le MJ.",
            )
        if places and act.conflicts is None:
            raise Refusal(
                "conflicts",
                "Later entries depend on this one ({some}): choose to undo them too, or to keep them.",
                "Des entrées plus récentes en dépendent ({some}) : choisissez de les annuler aussi ou de les garder.",
                some=places[:20],
            ).stating(conflicts=places)
        unkeepable = [finding.play.place for finding in found.conflicts if not finding.keepable]
        if asked := [place for place in unkeepable if (act.conflicts == "keep") != (place in act.exceptions)]:
            raise Refusal(
                "conflicts",
                "Some entries cannot be kept without their character ({some}): undo them too.",
                "Certaines entrées ne peuvent rester sans leur personnage ({some}) : annulez-les aussi.",
                some=asked[:20],
            ).stating(conflicts=asked)

    def _jobs(self) -> list[DueStep]:
        unfinished = {DueStep(step.kind, step.after): None for step in self.consequences.unfinished_steps}
        return list(dict.fromkeys(jobs_for(self.play.events if self.play else ())) | unfinished)


def _ask_the_gm() -> Refusal:
    return Refusal(
        "forbidden",
        "You can only undo a slip of your own, without dice, that nothing has followed. Dispute this one instead.",
        "Vous ne pouvez annuler qu’une erreur à vous, sans dés et sans suite. Contestez plutôt cette entrée.",
    )
