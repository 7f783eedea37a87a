import pytest

from tests.rules.systems.road_warrior.cast import JACK, sheet
from tests.rules.table import Table


@pytest.fixture
def table():
    """Jack, and Bea, who has 9 hit points and a Defence of 11."""
    table = Table("road_warrior")
    table.create("jack", JACK)
    table.create("bea", sheet(sex="female", dexterity=12, constitution=12), veteran=True)
    return table
