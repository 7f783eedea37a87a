import random

import pytest

from rules.systems.gurps import SYSTEM
from tests.rules.table import Rehearsal, Table


class Seeded(Rehearsal):
    def __init__(self, seed):
        super().__init__(SYSTEM)
        self.seed = seed

    def open(self, name, options=None):
        super().open(name, options)
        self.table.random = random.Random(self.seed)


@pytest.mark.parametrize("seed", range(8))
def test_the_demo_plays_through_whatever_the_dice(seed):
    stage = Seeded(seed)
    SYSTEM.demo(stage)
    assert 100 <= stage.table.place <= 200


def test_the_stock_sheet_is_legal_and_every_value_has_a_place_in_the_layout():
    table = Table(SYSTEM)
    table.create("a")
    assert SYSTEM.values(table.states["a"], table.campaign.options).keys() <= SYSTEM.stats.keys()
