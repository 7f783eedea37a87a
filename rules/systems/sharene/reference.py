"""The tables of the reference page."""

from rules.layout import Table, spans
from rules.systems.sharene.chances import FAILED, GRADES
from rules.systems.sharene.tables import CLASSES, COMBAT, TERMS, severity_of
from rules.text import Text

QUALITIES = range(1, FAILED)

TABLES = (
    Table(
        Text("Wounds", "Blessures"),
        (Text("Damage class", "Classe de dégâts"), *(TERMS["grades"][GRADES[quality]] for quality in QUALITIES)),
        [(letter, *(TERMS["severities"][severity_of(quality, letter)] for quality in QUALITIES)) for letter in CLASSES],
    ),
    Table(
        Text("Hit locations", "Localisation"),
        (Text("Location", "Localisation"), Text("Attack roll, digits swapped", "Jet d’attaque, chiffres inversés")),
        [
            (TERMS["locations"][location], span)
            for location, span in zip(COMBAT.locations, spans(list(COMBAT.locations.values())), strict=True)
        ],
    ),
)
