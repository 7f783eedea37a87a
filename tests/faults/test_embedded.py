"""Faults of the set-up with no other server: SQLite, and jobs on a thread."""

import http.client
import itertools
import random
import resource
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import pytest

from tests.faults.crowd import assert_a_crowd_is_served_in_turn
from tests.faults.table import ROLL, Table, on_its_own_database, processes_of
from tests.servers import Server, wait_for

pytestmark = on_its_own_database
KILLS = 20
WRITERS = 4


def test_sixteen_clients_leave_no_gap_and_spend_no_point_twice(home):
    with Server(home.env, "--workers", 2) as server:
        assert_a_crowd_is_served_in_turn(Table(server, home.token))


def test_every_acknowledged_entry_survives_twenty_kills(home):
    acknowledged, cut_off, enough = {}, set(), Event()

    def write(table, client):
        """As a careful client does: a request that gets no answer is sent again, with the same key."""
        for number in itertools.takewhile(lambda _: not enough.is_set(), itertools.count()):
            key = f"{client}-{number}"

            def send(key=key):
                try:
                    return table.send({**ROLL, "note": key}, key)
                except ConnectionRefusedError:
                    return None
                except (OSError, http.client.HTTPException):
                    return cut_off.add(key)

            status, entry = wait_for(send, "the server")
            assert status == 201 or (status == 200 and key in cut_off), entry
            acknowledged[key] = entry["hash"]

    with Server(home.env) as server, ThreadPoolExecutor(WRITERS) as pool:
        table = Table(server, home.token)
        writers = [pool.submit(write, table, client) for client in range(WRITERS)]
        try:
            for _ in range(KILLS):
                goal = len(acknowledged) + 2 * WRITERS
                wait_for(lambda goal=goal: len(acknowledged) >= goal, "some load")
                time.sleep(random.uniform(0, 0.02))  # so that the kill falls anywhere in a write
                server.stop()
                wait_for(lambda: not processes_of(server), "the end of its worker")
                server.start()
        finally:
            enough.set()
            for writer in writers:
                writer.result()

        assert len(cut_off) >= KILLS
        for key in cut_off:
            status, entry = table.send({**ROLL, "note": key}, key)
            assert (status, entry["hash"]) == (200, acknowledged[key])
        rolls = [(entry["note"], entry["hash"]) for entry in table.assert_whole() if entry["type"] == "roll"]
        assert sorted(rolls) == sorted(acknowledged.items())


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux, to limit another process")
def test_a_full_disk_gives_a_clear_error_and_a_whole_log(home):
    """RLIMIT_FSIZE stands for the disk: the kernel fails the server's writes, part-way through a transaction."""

    def limit_files_to(size):
        for process in processes_of(server):
            resource.prlimit(process, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    with Server(home.env) as server:
        table = Table(server, home.token)
        table.play_an_adventure(["jo"])
        before = len(table.entries())
        limit_files_to(Path(home.env["ANNALES_HOME"], "annales.sqlite3-wal").stat().st_size + 300_000)

        replies = [table.send(ROLL, f"roll-{number}") for number in range(30)]
        written = [entry["hash"] for status, entry in replies if status == 201]
        assert 0 < len(written) < 30
        assert {(status, error["code"]) for status, error in replies if status != 201} == {(507, "disk_full")}
        assert "free some space" in replies[-1][1]["detail"]
        assert [entry["hash"] for entry in table.assert_whole()[before:]] == written

        limit_files_to(resource.RLIM_INFINITY)
        assert table.send(ROLL, "roll-29")[0] == 201
        table.end_the_adventure(["jo"])
        table.assert_progressed_once(["jo"])
        assert "disk is full" in server.output()
        assert "Traceback" not in server.output()
