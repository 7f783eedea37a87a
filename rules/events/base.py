from collections.abc import Iterable
from typing import Any, Generic

from msgspec import Struct

from rules.state import C, Character


class Event(Struct, frozen=True, tag_field="type"):
    subject: str

    def apply(self, state: Any) -> Any:
        raise NotImplementedError


def evolve(state: Any, event: Event) -> Any:
    """The subject after the event. An event about a character whose creation was undone does nothing."""
    if state is None:
        return event.character if isinstance(event, CharacterCreated) else None
    state = event.apply(state)
    return state.tidied() if event.subject and (state.pending or state.conditions) else state


class CharacterCreated(Event, Generic[C], tag="character_created", frozen=True):
    character: C

    def apply(self, state: C) -> C:
        return self.character


def created_in(events: Iterable[Event]) -> list[Character]:
    return [event.character for event in events if isinstance(event, CharacterCreated)]
