"""The scales of the reference page."""

from msgspec.structs import astuple

from rules.layout import Table
from rules.systems.syrege.options import SyregeOptions
from rules.systems.syrege.tables import AGE_CLASSES, GRADE_MARGINS, GRADES, SCALES, TERMS, level_name
from rules.text import Text, signed

LADDER = Table(
    Text("Levels and totals", "Niveaux et totaux"),
    (Text("Level", "Niveau"), Text("Total needed", "Total à atteindre"), Text("Name", "Nom")),
    [(number, level.total, level_name(number)) for number, level in enumerate(SCALES.levels, 1)],
)
RESULTS = Table(
    Text("Results", "Résultats"),
    (Text("Result", "Résultat"), Text("From a margin of", "À partir d’une marge de")),
    list(zip(GRADES.values(), (None, *map(signed, GRADE_MARGINS)), strict=True)),
)
DAMAGE_BONUS = Table(
    Text("Damage bonus", "Bonus aux dégâts"),
    (Text("Strength", "Force"), Text("Added to the factor", "Ajouté au facteur")),
    [(strength, signed(bonus)) for strength, bonus in enumerate(SCALES.damage_bonus)],
)


def tables(options: SyregeOptions) -> tuple[Table, ...]:
    return LADDER, RESULTS, DAMAGE_BONUS, _age_classes(options)


def _age_classes(options: SyregeOptions) -> Table:
    columns = (
        Text("Age class", "Classe d’âge"),
        Text("From age", "À partir de"),
        Text("Characteristic points", "Points de caractéristique"),
        Text("Skill points", "Points de compétence"),
        Text("Faces that earn a cross", "Chiffres de progression"),
    )
    ages = (None, *astuple(options.age_thresholds))
    rows = [
        (TERMS["age_classes"][key], age, row.characteristic_points, row.skill_points, sorted(row.digits))
        for (key, row), age in zip(AGE_CLASSES.items(), ages, strict=True)
    ]
    return Table(Text("Age classes", "Classes d’âge"), columns, rows)
