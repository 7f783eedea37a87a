"""The tables of the reference page."""

from rules.layout import Table
from rules.systems.gurps.tables import attribute_cost, basic_damage, notation
from rules.text import Text

SCORES_LISTED = range(1, 21)

TABLES = (
    Table(
        Text("Attribute costs and basic damage", "Coût des attributs et dommages de base"),
        (
            Text("Score", "Score"),
            Text("Cost", "Coût"),
            Text("Thrust, for that ST", "Estoc, pour cette FO"),
            Text("Swing, for that ST", "Taille, pour cette FO"),
        ),
        [
            (score, attribute_cost(score), *(notation(*basic_damage(score, mode)) for mode in ("thrust", "swing")))
            for score in SCORES_LISTED
        ],
    ),
)
