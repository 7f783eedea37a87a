import shutil
from typing import NamedTuple

import pytest

from tests.faults.table import gm_token
from tests.servers import environment


class Home(NamedTuple):
    env: dict
    token: str


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("migrated")
    return folder, gm_token(environment(folder))


@pytest.fixture
def home(migrated, tmp_path):
    """A data folder with its SQLite database, and a GM's token."""
    folder, token = migrated
    return Home(environment(shutil.copytree(folder, tmp_path / "home")), token)
