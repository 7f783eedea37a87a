"""Faults of a club's set-up: PostgreSQL, Redis, two web processes, a Celery worker and beat."""

import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from types import SimpleNamespace

import psycopg
import pytest
from redis import Redis as RedisClient

from tests.faults.crowd import assert_a_crowd_is_served_in_turn
from tests.faults.table import ROLL, Table, gm_token, on_its_own_database
from tests.servers import Postgres, Redis, Server, Worker, environment, wait_for

pytestmark = on_its_own_database
PARTY = ("ada", "bob", "cyd", "dan")


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    with ExitStack() as running:
        postgres, redis = running.enter_context(Postgres()), running.enter_context(Redis())
        # With rate limits on, so that each request counts itself in Redis.
        variables = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url, "ANNALES_RATE_LIMIT": "100000/min"}
        env = environment(tmp_path_factory.mktemp("club"), **variables)
        token = gm_token(env)
        server = running.enter_context(Server(env, "--workers", 2))
        worker = running.enter_context(Worker(env, "--beat"))
        yield SimpleNamespace(postgres=postgres, redis=redis, server=server, worker=worker, token=token)


@pytest.fixture
def table(club):
    return Table(club.server, club.token)


@contextmanager
def frozen(process):
    process.send(signal.SIGSTOP)
    try:
        yield
    finally:
        process.send(signal.SIGCONT)


@contextmanager
def stopped(process):
    process.stop()
    try:
        yield
    finally:
        process.start()


@contextmanager
def a_job_caught_half_way(club, table):
    """A lock on the third sheet holds the worker inside that step, with its entry written but not committed."""
    table.play_an_adventure(PARTY)
    with closing(psycopg.connect(club.postgres.url)) as holder:
        with frozen(club.worker):
            table.end_the_adventure(PARTY)
            lock = "SELECT FROM campaigns_sheet WHERE campaign_id = %s AND subject = %s FOR UPDATE"
            holder.execute(lock, [table.id, PARTY[2]])
        wait_for(lambda: holder.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchone(), "the third step")
        assert (table.jobs(), table.steps()) == (["running"], dict.fromkeys(PARTY[:2], 1))
        yield


def health(club):
    return club.server.request("GET", "/healthz")


def roll_from_every_thread(table):
    with ThreadPoolExecutor(16) as pool:
        return {status for status, _ in pool.map(table.send, [ROLL] * 32)}


def test_sixteen_clients_leave_no_gap_and_spend_no_point_twice(table):
    assert_a_crowd_is_served_in_turn(table)


def test_a_job_whose_worker_is_killed_takes_effect_once(club, table):
    with a_job_caught_half_way(club, table):
        club.worker.stop()
    assert table.send(ROLL)[0] == 201
    club.worker.start()
    table.assert_progressed_once(PARTY)
    table.assert_whole()


@pytest.mark.parametrize("fault", [stopped, frozen])
def test_rolls_go_on_without_redis_and_the_job_follows_its_return(club, table, fault):
    table.play_an_adventure(PARTY)
    with fault(club.redis):
        table.end_the_adventure(PARTY)
        assert roll_from_every_thread(table) == {201}
        status, report = health(club)
        assert (status, report["redis"]) == (200, "down")
    table.assert_progressed_once(PARTY)
    wait_for(lambda: health(club)[1]["redis"] == "ok", "the cache to go back to Redis")


def test_a_job_whose_message_is_flushed_is_found_by_the_sweep(club, table):
    table.play_an_adventure(PARTY)
    with RedisClient.from_url(club.redis.url) as redis, frozen(club.worker):
        wait_for(lambda: not redis.info("clients")["blocked_clients"], "the worker's last read to time out")
        table.end_the_adventure(PARTY)
        wait_for(lambda: any(b"run_next_job" in message for message in redis.lrange("celery", 0, -1)), "the message")
        redis.flushall()
        assert table.jobs() == ["pending"]
        assert table.send(ROLL)[0] == 201
    table.assert_progressed_once(PARTY)


def test_a_crash_of_postgresql_gives_clear_errors_and_loses_nothing(club, table):
    assert roll_from_every_thread(table) == {201}  # which fills the pools with connections that are about to die
    with a_job_caught_half_way(club, table):
        before = table.entries()
        with stopped(club.postgres), ThreadPoolExecutor() as pool:
            roll = pool.submit(table.send, ROLL, "during")
            page = pool.submit(club.server.request, "GET", "/join/any/", Accept_Language="fr")
            status, report = health(club)
            assert (status, report["database"]) == (503, "down")
            assert (roll.result()[0], roll.result()[1]["code"]) == (503, "unavailable")
            assert page.result()[0] == 503
            assert "<h1>La base de données ne répond pas</h1>" in page.result()[1]
    assert roll_from_every_thread(table) == {201}
    assert table.send(ROLL, "during")[0] == 201
    table.assert_progressed_once(PARTY)
    assert table.assert_whole()[: len(before)] == before
    assert health(club)[0] == 200
