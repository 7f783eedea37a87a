"""Events: small changes to one subject. Applying one never rolls, refuses or reads the options."""

from rules.events.base import CharacterCreated, Event, evolve

__all__ = ["CharacterCreated", "Event", "evolve"]
