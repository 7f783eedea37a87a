"""What a release wrote or promised must keep working. The files beside this one are never rewritten."""

import gzip
import io
import json
from pathlib import Path

import pytest
from django.core.management import call_command

from campaigns.archive.importing import import_archive
from campaigns.log.submit import submit
from campaigns.log.verify import verify_campaign
from campaigns.reading.entries import show_entries
from campaigns.reading.reader import Reader
from rules.fields import from_json
from tests.campaigns.cast import account
from tests.released.everything import sheets_of
from tests.released.schemas import Schemas
from tests.servers import Server, environment, manage

FORMATS = sorted(Path(__file__).parent.glob("format-*"))
ARCHIVES = [archive for folder in FORMATS for archive in sorted(folder.glob("*.jsonl.gz"))]


def contains(actual, expected):
    """A later release may add fields to a sheet."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        return all(name in actual and contains(actual[name], value) for name, value in expected.items())
    if isinstance(expected, list) and isinstance(actual, list):
        return len(actual) == len(expected) and all(map(contains, actual, expected))
    return actual == expected


def test_a_format_has_been_released():
    assert len(ARCHIVES) >= 6


@pytest.mark.parametrize("archive", ARCHIVES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_released_archive_opens_whole_and_play_goes_on(db, archive):
    expected = from_json((archive.parent / "expected.json").read_bytes())[archive.name.split(".")[0]]
    gm = import_archive(io.BytesIO(gzip.decompress(archive.read_bytes())), account("keeper", gm=True))
    assert gm.campaign.entries.get(seq=expected["head"]).hash == expected["hash"]
    assert contains(sheets_of(gm), expected["sheets"])
    assert gm.campaign.recaps.get().text == "They set out."
    assert all(entry.summary for entry in show_entries(Reader(gm), gm.campaign.entries.all()))
    roll = submit(gm, {"type": "roll", "expression": "1d6", "nonce": "n"}).entry
    assert verify_campaign(gm.campaign_id).head == roll.seq


@pytest.mark.parametrize("folder", FORMATS, ids=lambda path: path.name)
def test_a_released_database_opens_whole_and_play_goes_on(folder, tmp_path):
    (tmp_path / "annales.sqlite3").write_bytes(gzip.decompress((folder / "annales.sqlite3.gz").read_bytes()))
    expected, env = json.loads((folder / "expected.json").read_bytes()), environment(tmp_path)
    token = manage(env, "token", "gm").stdout.split()[-1]
    with Server(env) as server:
        seats = server.request("GET", "/api/v1/campaigns/", token=token)[1]["results"]
        assert {seat["system"] for seat in seats} == expected.keys()
        for seat in seats:
            root = f"/api/v1/campaigns/{seat['id']}/"
            assert server.request("GET", root, token=token)[1]["hash"] == expected[seat["system"]]["hash"]
            for key, sheet in expected[seat["system"]]["sheets"].items():
                assert contains(server.request("GET", f"{root}characters/{key}/", token=token)[1], sheet)
            roll = {"type": "roll", "expression": "1d6", "nonce": "n"}
            assert server.request("POST", root + "commands/", roll, token)[0] == 201
    verified = manage(env, "verify")
    assert verified.returncode == 0, verified.stderr


@pytest.mark.parametrize("folder", FORMATS, ids=lambda path: path.name)
def test_a_released_api_is_still_served(db, folder, tmp_path):
    released = json.loads(gzip.decompress((folder / "openapi.json.gz").read_bytes()))
    call_command("spectacular", "--format", "openapi-json", "--validate", "--fail-on-warn", "--file", tmp_path / "now")
    now = json.loads((tmp_path / "now").read_bytes())
    assert list(Schemas(released, now).breaks()) == []

    del now["components"]["schemas"]["undo"]["properties"]["reason"]
    del now["components"]["schemas"]["Audit"]["properties"]["steps"]
    assert len(list(Schemas(released, now).breaks())) == 3
