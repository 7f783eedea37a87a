"""What has happened since a roll, where that limits judging it again."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef, QuerySet

from campaigns.log.append import Desk
from campaigns.models import Entry, Mark, Mention
from rules.commands.adventures import EndAdventure, StartAdventure
from rules.log.judging import Verdict, judge_again
from rules.log.record import Play
from rules.refusals import Refusal
from rules.state import World


def _standing_after(desk: Desk, place: int) -> QuerySet[Entry]:
    undone = Mark.objects.filter(campaign=desk.campaign, seq=OuterRef("seq"), status="undone")
    return desk.campaign.entries.filter(~Exists(undone), seq__gt=place, place__gt=place)


def _naming(desk: Desk, keys: Iterable[str], **more: bool) -> Exists:
    return Exists(Mention.objects.filter(campaign=desk.campaign, subject__in=keys, seq=OuterRef("seq"), **more))


def later_progression(desk: Desk, keys: Iterable[str], place: int) -> list[int]:
    """The purchases and job steps of those characters since that place."""
    types = [tag for tag, command in desk.campaign.game.commands.items() if command.progression]
    return sorted(
        _standing_after(desk, place).filter(_naming(desk, keys), type__in=types).values_list("seq", flat=True)
    )


def require_latest_roll(desk: Desk, key: str, place: int) -> None:
    since = _standing_after(desk, place)
    # A secret roll does not count, or the refusal would give it away.
    rolled = since.filter(_naming(desk, [key], rolled=True)).exclude(visibility="gm")
    # What is spent on an earlier adventure comes out of a pool that has been filled again.
    moved_on = since.filter(type__in=[StartAdventure.tag(), EndAdventure.tag()])
    if rolled.exists() or (desk.member and not desk.member.is_gm and moved_on.exists()):
        raise Refusal(
            "not_now",
            "That is no longer this character's latest roll of the adventure.",
            "Ce n’est plus le dernier jet de ce personnage dans l’aventure.",
        )


def require_unchanged(desk: Desk, play: Play, world: World) -> None:
    """A roll that a correction has left differing is for the GM to amend: a boost would do it for the player."""
    by_a_player = desk.member and not desk.member.is_gm
    if by_a_player and not judge_again(desk.campaign.game, world, play).agrees_with(Verdict.recorded(play)):
        raise Refusal(
            "not_now",
            "A correction has changed what went into that roll: ask the GM to amend it first.",
            "Une correction a changé les données de ce jet : demandez d’abord au MJ de le rectifier.",
        )
