"""What can happen to a SYREGE character."""

from msgspec.structs import replace

from rules.events import Event
from rules.state import added
from rules.systems.syrege.state import SyregeCharacter
from rules.systems.syrege.tables import AGES, HERO_POINTS, HIGHEST_SCORE

WORST_PSYCHOSIS = 6


class Hurt(Event, tag="hurt", frozen=True):
    hit_points: int = 0
    fatigue: int = 0

    def apply(self, state: SyregeCharacter) -> SyregeCharacter:
        state = replace(
            state,
            hit_points_lost=state.hit_points_lost + self.hit_points,
            fatigue_lost=state.fatigue_lost + self.fatigue,
        )
        # Exhaustion outlasts the threshold that brings it on, so it has to be remembered.
        if state.fatigue <= -state.max_fatigue and "drained" not in state.conditions:
            return replace(state, conditions=(*state.conditions, "drained"))
        return state


class Healed(Event, tag="healed", frozen=True):
    hit_points: int = 0
    fatigue: int = 0

    def apply(self, state: SyregeCharacter) -> SyregeCharacter:
        return replace(
            state,
            hit_points_lost=max(0, state.hit_points_lost - self.hit_points),
            fatigue_lost=max(0, state.fatigue_lost - self.fatigue),
        )


class DaysSpent(Event, tag="days_spent", frozen=True):
    """Whatever belongs to the heat of the moment is over."""

    rested: bool

    def apply(self, state: SyregeCharacter) -> SyregeCharacter:
        passing = ("unconscious", "exhausted", "held", "prone", "bleeding")
        return replace(
            state,
            conditions=tuple(condition for condition in state.conditions if condition not in passing),
            fatigue_lost=0 if self.rested else state.fatigue_lost,
            sniping_penalty=None,
        )


class SuitDamaged(Event, tag="suit_damaged", frozen=True):
    hit_points: int
    fatigue: int

    def apply(self, state: SyregeCharacter) -> SyregeCharacter:
        return replace(
            state,
            suit_hit_points_lost=state.suit_hit_points_lost + self.hit_points,
            suit_fatigue_lost=state.suit_fatigue_lost + self.fatigue,
        )


class SuitRepaired(Event, tag="suit_repaired", frozen=True):
    def apply(self, state: SyregeCharacter) -> SyregeCharacter:
        return replace(state, suit_hit_points_lost=0, suit_fatigue_lost=0)


class Seized(Event, tag="seized", frozen=True):
    by: str

    def apply(self, state: SyregeCharacter) -> SyregeCharacter:
        conditions = tuple(dict.fromkeys((*state.conditions, "held")))
        return replace(state, conditions=conditions, held_by=self.by, hold_is_fresh=True)


class HoldLoosened(Event, tag="hold_loosened", frozen=True):
    def apply(self, state: SyregeCharacter) -> SyregeCharacter:
        return replace(state, hold_is_fresh=False)


class SightsSet(Event, tag="sights_set", frozen=True):
    penalty: int | None

    def apply(self, state: SyregeCharacter) -> SyregeCharacter:
        return replace(state, sniping_penalty=self.penalty)


class HeroPointsSpent(Event, tag="hero_points_spent", frozen=True):
    points: int

    def apply(self, state: SyregeCharacter) -> SyregeCharacter:
        return replace(state, hero_points=state.hero_points - self.points)


class HeroPointsRenewed(Event, tag="hero_points_renewed", frozen=True):
    def apply(self, state: SyregeCharacter) -> SyregeCharacter:
        return replace(state, hero_points=HERO_POINTS)


class CrossesMarked(Event, tag="crosses_marked", frozen=True):
    skill: str
    count: int

    def apply(self, state: SyregeCharacter) -> SyregeCharacter:
        return replace(state, crosses=added(state.crosses, self.skill, self.count))


class CrossesProposed(Event, tag="crosses_proposed", frozen=True):
    skill: str
    count: int  # negative once the GM has ruled on them

    def apply(self, state: SyregeCharacter) -> SyregeCharacter:
        return replace(state, proposed_crosses=added(state.proposed_crosses, self.skill, self.count))


class CrossesErased(Event, tag="crosses_erased", frozen=True):
    skill: str

    def apply(self, state: SyregeCharacter) -> SyregeCharacter:
        return replace(state, crosses={key: count for key, count in state.crosses.items() if key != self.skill})


class BonusCrossesChanged(Event, tag="bonus_crosses_changed", frozen=True):
    count: int

    def apply(self, state: SyregeCharacter) -> SyregeCharacter:
        return replace(state, bonus_crosses=state.bonus_crosses + self.count)


class SkillRaised(Event, tag="skill_raised", frozen=True):
    skill: str
    levels: int = 1

    def apply(self, state: SyregeCharacter) -> SyregeCharacter:
        level = min(state.level(self.skill) + self.levels, HIGHEST_SCORE)
        return replace(state, skills={**state.skills, self.skill: level})


class CharacteristicChanged(Event, tag="characteristic_changed", frozen=True):
    characteristic: str
    by: int

    def apply(self, state: SyregeCharacter) -> SyregeCharacter:
        score = min(max(state.characteristics[self.characteristic] + self.by, 1), HIGHEST_SCORE)
        return replace(state, characteristics={**state.characteristics, self.characteristic: score})


class PointsChanged(Event, tag="points_changed", frozen=True):
    characteristic: int = 0
    skill: int = 0
    psychosis: int = 0

    def apply(self, state: SyregeCharacter) -> SyregeCharacter:
        return replace(
            state,
            characteristic_points=state.characteristic_points + self.characteristic,
            skill_points=state.skill_points + self.skill,
            psychosis_points=state.psychosis_points + self.psychosis,
        )


class SpecialtyChosen(Event, tag="specialty_chosen", frozen=True):
    skill: str
    specialty: str

    def apply(self, state: SyregeCharacter) -> SyregeCharacter:
        return replace(state, specialties={**state.specialties, self.skill: self.specialty})


class PsychosisChanged(Event, tag="psychosis_changed", frozen=True):
    psychosis: str
    by: int

    def apply(self, state: SyregeCharacter) -> SyregeCharacter:
        change = min(self.by, WORST_PSYCHOSIS - state.psychoses.get(self.psychosis, 0))
        return replace(state, psychoses=added(state.psychoses, self.psychosis, change))


class GrewOlder(Event, tag="grew_older", frozen=True):
    classes: int

    def apply(self, state: SyregeCharacter) -> SyregeCharacter:
        index = min(AGES.index(state.age_class) + self.classes, len(AGES) - 1)
        return replace(state, age_class=AGES[index], class_since=state.adventures)


EVENTS: tuple[type[Event], ...] = (
    *(Hurt, Healed, DaysSpent, SuitDamaged, SuitRepaired, Seized, HoldLoosened, SightsSet),
    *(HeroPointsSpent, HeroPointsRenewed, CrossesMarked, CrossesProposed, CrossesErased, BonusCrossesChanged),
    *(SkillRaised, CharacteristicChanged, PointsChanged, SpecialtyChosen, PsychosisChanged, GrewOlder),
)
