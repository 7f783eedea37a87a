"""The tables of the reference page."""

from rules.layout import Table, spans
from rules.systems.simulacres.tables import COLUMNS, EFFECTS, TERMS
from rules.text import Text, signed

TOTALS = spans([row.up_to for row in EFFECTS.rows], start=0)

TABLES = (
    Table(
        Text("Points lost, by column", "Points perdus, par colonne"),
        (Text("Margin + 2d10", "Marge + 2d10"), *map(Text.plain, COLUMNS)),
        [
            *((span, *row.losses) for span, row in zip(TOTALS, EFFECTS.rows, strict=True)),
            (Text("Each 5 more", "Par 5 de plus"), *map(signed, EFFECTS.each_five_more)),
        ],
    ),
    Table(
        Text("Ranges", "Portées"),
        (Text("Range", "Portée"), Text("Columns gained", "Colonnes gagnées")),
        [(TERMS["ranges"][reach], signed(shift)) for reach, shift in EFFECTS.ranges.items()],
    ),
)
