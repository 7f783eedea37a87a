"""Events: small changes to one subject. Applying one never rolls, refuses or reads the options."""

from rules.events.base import CharacterCreated, Event, created_in, evolve

__all__ = ["CharacterCreated", "Event", "created_in", "evolve"]
