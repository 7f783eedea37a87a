import pytest

from tests.rules.systems.simulacres.cast import sheet
from tests.rules.table import Table


@pytest.fixture
def table():
    """The people of the book's examples."""
    table = Table("simulacres")
    table.create("alfred", sheet(talents={"acrobatics": -2, "tracking": 3}, energies={"precision": 2}))
    table.create("carelian", sheet({"dexterity": 14, "endurance": 6}, talents={"acrobatics": 4}))
    for swordsman in ("axel", "brutus"):
        table.create(swordsman, sheet({"strength": 14, "will": 6}, talents={"sword": 2}, weapon="broadsword"))
    return table
