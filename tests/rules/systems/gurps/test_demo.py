import pytest

from rules.systems.gurps import SYSTEM
from tests.rules.table import Rehearsal


@pytest.mark.parametrize("seed", range(8))
def test_the_demo_plays_through_whatever_the_dice(seed):
    stage = Rehearsal(SYSTEM, seed)
    SYSTEM.demo(stage)
    assert 100 <= stage.table.place <= 200
