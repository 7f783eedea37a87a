import pytest

from tests.rules.systems.sharene.cast import sheet
from tests.rules.table import Table


@pytest.fixture
def table():
    """The book's acrobat, `a`, and an ordinary opponent, `b`."""
    table = Table("sharene")
    table.create("a", sheet(strength=10, dexterity=9, talents={"acrobatics": 4, "melee": 10, "brawling": 3}))
    table.create("b", sheet(talents={"dodge": 4}))
    return table
