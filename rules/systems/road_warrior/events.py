from msgspec.structs import replace

from rules.events import Event
from rules.state import added
from rules.systems.road_warrior.state import HIGHEST_LEVEL, Survivor


class Wounded(Event, tag="wounded", frozen=True):
    """Hit points, or a vehicle's structure."""

    amount: int

    def apply(self, state: Survivor) -> Survivor:
        return replace(state, damage=state.damage + self.amount)


class Healed(Event, tag="healed", frozen=True):
    amount: int

    def apply(self, state: Survivor) -> Survivor:
        return replace(state, damage=max(0, state.damage - self.amount))


class LevelGained(Event, tag="level_gained", frozen=True):
    hit_points: int
    skill_points: int
    feat_slots: int

    def apply(self, state: Survivor) -> Survivor:
        return replace(
            state,
            level=min(state.level + 1, HIGHEST_LEVEL),
            gained_hit_points=state.gained_hit_points + self.hit_points,
            skill_points=state.skill_points + self.skill_points,
            feat_slots=state.feat_slots + self.feat_slots,
        )


class SkillRaised(Event, tag="skill_raised", frozen=True):
    skill: str

    def apply(self, state: Survivor) -> Survivor:
        return replace(state, skills=added(state.skills, self.skill, 1), skill_points=state.skill_points - 1)


class FeatTaken(Event, tag="feat_taken", frozen=True):
    feat: str

    def apply(self, state: Survivor) -> Survivor:
        if self.feat in state.feats:
            return state
        return replace(state, feats=(*state.feats, self.feat), feat_slots=state.feat_slots - 1)


class WheelTaken(Event, tag="wheel_taken", frozen=True):
    driver: str

    def apply(self, state: Survivor) -> Survivor:
        return replace(state, driver=self.driver)


# The subject of a chase's events is the vehicle that flees.


class PursuitBegan(Event, tag="pursuit_began", frozen=True):
    pursuer: str
    gap: int

    def apply(self, state: Survivor) -> Survivor:
        return replace(state, pursuers={**state.pursuers, self.pursuer: self.gap})


class GapChanged(Event, tag="gap_changed", frozen=True):
    pursuer: str
    by: int

    def apply(self, state: Survivor) -> Survivor:
        if self.pursuer not in state.pursuers:
            return state
        return replace(state, pursuers={**state.pursuers, self.pursuer: max(0, state.pursuers[self.pursuer] + self.by)})


class PursuitEnded(Event, tag="pursuit_ended", frozen=True):
    pursuer: str

    def apply(self, state: Survivor) -> Survivor:
        return replace(state, pursuers={key: gap for key, gap in state.pursuers.items() if key != self.pursuer})


EVENTS = (Wounded, Healed, LevelGained, SkillRaised, FeatTaken, WheelTaken, PursuitBegan, GapChanged, PursuitEnded)
