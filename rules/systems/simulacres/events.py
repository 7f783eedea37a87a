"""What can happen to a Simulacres character."""

from msgspec.structs import replace

from rules.events import Event
from rules.state import added
from rules.systems.simulacres.state import Persona
from rules.systems.simulacres.tables import Characteristic

HOURS_A_DAY = 24
HOURS_A_WEEK = 7 * HOURS_A_DAY


def _after_losing(state: Persona, hit_points: int, courage: int, stability: int) -> Persona:
    return replace(
        state,
        hit_points_lost=max(0, state.hit_points_lost + hit_points),
        courage_lost=max(0, state.courage_lost + courage),
        stability_lost=max(0, state.stability_lost + stability),
    )


class PointsLost(Event, tag="points_lost", frozen=True):
    hit_points: int = 0
    courage: int = 0
    stability: int = 0

    def apply(self, state: Persona) -> Persona:
        # A fresh loss starts its pool's day or week again, so no rest can be saved up in advance.
        return replace(
            _after_losing(state, self.hit_points, self.courage, self.stability),
            rested_hours=0 if self.hit_points else state.rested_hours,
            calm_hours=0 if self.stability else state.calm_hours,
        )


class Healed(Event, tag="healed", frozen=True):
    hit_points: int
    courage: int
    stability: int

    def apply(self, state: Persona) -> Persona:
        return _after_losing(state, -self.hit_points, -self.courage, -self.stability)


class Rested(Event, tag="rested", frozen=True):
    hours: int
    calm: bool

    def apply(self, state: Persona) -> Persona:
        days, rested_hours = divmod(state.rested_hours + self.hours, HOURS_A_DAY)
        weeks, calm_hours = divmod(state.calm_hours + self.hours, HOURS_A_WEEK) if self.calm else (0, 0)
        return replace(
            _after_losing(state, -days, -self.hours, -weeks), rested_hours=rested_hours, calm_hours=calm_hours
        )


class TalentRaised(Event, tag="talent_raised", frozen=True):
    talent: str
    by: int
    untrained: int  # where it starts from if it is not on the sheet

    def apply(self, state: Persona) -> Persona:
        level = state.talents.get(self.talent, self.untrained) + self.by
        return replace(state, talents={**state.talents, self.talent: level})


class EnergyRaised(Event, tag="energy_raised", frozen=True):
    energy: str

    def apply(self, state: Persona) -> Persona:
        return replace(state, energies=added(state.energies, self.energy, 1))


class CharacteristicRaised(Event, tag="characteristic_raised", frozen=True):
    characteristic: Characteristic

    def apply(self, state: Persona) -> Persona:
        raised = {self.characteristic: state.score(self.characteristic) + 1}
        return replace(state, characteristics=replace(state.characteristics, **raised))


EVENTS: tuple[type[Event], ...] = (PointsLost, Healed, Rested, TalentRaised, EnergyRaised, CharacteristicRaised)
