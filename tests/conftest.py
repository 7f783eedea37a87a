import pytest
from django.utils import translation

from campaigns.log.purge import purge
from campaigns.models import Campaign
from tests.campaigns.cast import Game
from tests.servers import Redis


@pytest.fixture
def game(db):
    """A SYREGE campaign in which `p1` plays `jo`."""
    game = Game()
    game.create("jo", player=game.p1.number)
    return game


@pytest.fixture
def transactional_db(transactional_db):
    """The triggers would refuse Django's flush, so the campaigns are purged first."""
    yield
    for campaign_id in Campaign.objects.values_list("pk", flat=True):
        purge(campaign_id)


@pytest.fixture
def redis():
    with Redis() as server:
        yield server


@pytest.fixture(autouse=True)
def _forget_the_last_language():
    yield
    translation.deactivate()
