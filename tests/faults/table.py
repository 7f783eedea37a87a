"""A campaign on a real server, seen only from outside: over HTTP and from the command line."""

import os
from collections import Counter
from pathlib import Path

import pytest

from tests.campaigns.cast import JO
from tests.servers import manage, wait_for

ROLL = {"type": "roll", "expression": "3d6"}

on_its_own_database = pytest.mark.skipif(
    "DATABASE_URL" in os.environ, reason="chooses its own database, so the run without --postgres covers it"
)


def gm_token(env):
    done = manage(env, "token", "gm", "--create", "--gm")
    assert done.returncode == 0, done.stderr
    return done.stdout.split()[-1]


def processes_of(server):
    """The ids of the living processes in a server's group."""
    if not Path("/proc/self/stat").exists():
        pytest.skip("needs Linux, to find a server's workers")
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, _parent, group = stat.read_text().rpartition(")")[2].split()[:3]
        except (OSError, ValueError):
            continue
        if int(group) == server.process.pid and state != "Z":
            found.append(int(stat.parent.name))
    return found


class Table:
    def __init__(self, server, token):
        self.server, self.token = server, token
        status, campaign = server.request("POST", "/api/v1/campaigns/", {"name": "Faults", "system": "syrege"}, token)
        assert status == 201, campaign
        self.id = campaign["id"]
        self.root = f"/api/v1/campaigns/{self.id}/"

    def send(self, command, key=None):
        headers = {"Idempotency_Key": key} if key else {}
        return self.server.request("POST", self.root + "commands/", command, self.token, **headers)

    def do(self, type, /, **fields):
        status, entry = self.send({"type": type, **fields})
        assert status == 201, entry
        return entry

    def get(self, path):
        status, reply = self.server.request("GET", self.root + path, token=self.token)
        assert status == 200, reply
        return reply

    def create(self, key):
        self.do("create_character", character=key, name=key.title(), sheet=JO)

    def entries(self):
        found = []
        while page := self.get(f"entries/?limit=1000&after={found[-1]['seq'] if found else 0}")["results"]:
            found += page
        return found

    def play_an_adventure(self, party):
        """When it ends, each character has the crosses to go from 2 to 3 in shooting."""
        for key in party:
            self.create(key)
        self.do("start_adventure", title="The reactor")
        for key in party:
            self.do("award", character=key, skill="shooting", crosses=3)

    def end_the_adventure(self, party):
        self.do("end_adventure", awards=dict.fromkeys(party, 1))

    def jobs(self):
        return [job["state"] for job in self.get("jobs/")["results"]]

    def steps(self):
        return Counter(entry["command"]["character"] for entry in self.get("entries/?type=progression")["results"])

    def assert_progressed_once(self, party):
        wait_for(lambda: self.jobs() == ["done"], "the job")
        assert self.steps() == dict.fromkeys(party, 1)
        assert {self.get(f"characters/{key}/")["skills"]["shooting"] for key in party} == {3}

    def assert_whole(self):
        """No gap and no duplicate, and `verify` agrees. Returns the entries."""
        entries = self.entries()
        assert [entry["seq"] for entry in entries] == list(range(1, len(entries) + 1))
        done = manage(self.server.settings["env"], "verify", self.id)
        assert done.returncode == 0, done.stderr
        assert f"{len(entries):,} entries verified" in done.stdout
        return entries
