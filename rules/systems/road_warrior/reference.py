"""The tables of the reference page."""

from rules.layout import Table, spans
from rules.systems.road_warrior.progression import experience_for
from rules.systems.road_warrior.state import HouseRules
from rules.systems.road_warrior.tables import DIFFICULTIES, LOCATIONS
from rules.text import Text

LEVELS_LISTED = range(2, 11)

LADDER = Table(
    Text("Difficulties", "Difficultés"),
    (Text("Task", "Tâche"), Text("Difficulty", "Difficulté")),
    [(name, figure) for figure, name in DIFFICULTIES.items()],
)
HIT_LOCATIONS = Table(
    Text("Hit locations", "Localisation"),
    (Text("Location", "Localisation"), Text.plain("d20")),
    [
        (Text(row.name, row.name_fr), span)
        for row, span in zip(LOCATIONS.values(), spans([row.up_to for row in LOCATIONS.values()]), strict=True)
    ],
)


def tables(rules: HouseRules) -> tuple[Table, ...]:
    levels = Table(
        Text("Levels", "Niveaux"),
        (Text("Level", "Niveau"), Text("Experience needed", "Expérience requise")),
        [(level, experience_for(level, rules)) for level in LEVELS_LISTED],
    )
    return (LADDER, levels, HIT_LOCATIONS) if rules.hit_locations else (LADDER, levels)
