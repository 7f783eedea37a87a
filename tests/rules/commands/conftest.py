import pytest

from tests.rules.table import Table


@pytest.fixture
def table():
    """SYREGE, with a player character of 5 hit points and an NPC."""
    table = Table("syrege")
    table.create("jo", age=30)
    table.create("orc", npc=True)
    return table
