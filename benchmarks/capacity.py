"""How many tables one server holds."""

import asyncio
import resource
from collections.abc import Iterator

from benchmarks import crowd
from benchmarks.cast import Seat
from benchmarks.report import Line, duration
from benchmarks.sites import Workshop, say

WORKERS = 2
SLOWEST = 0.2  # seconds, at the 99th percentile
SECONDS = 12  # of each trial
WARM_UP_SECONDS = 4
TRIALS = 5
FIRST_TRIAL = 40  # tables
MOST_TABLES = 640


def capacity(workshop: Workshop, entries: int) -> Iterator[Line]:
    """Doubles the tables until the server is too slow, then halves the gap. The length of a log plays no part."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 10_000), most_files))  # a socket for each screen
    site = workshop.empty_site()
    tables: list[list[Seat]] = site.call("open_tables", FIRST_TRIAL)
    p99: dict[int, float] = {}
    count, held, failed = FIRST_TRIAL, 0, 0
    with site.serving("--workers", str(WORKERS)) as port:
        asyncio.run(crowd.play(port, tables, WARM_UP_SECONDS))
        while len(p99) < TRIALS and count not in p99:
            if count > len(tables):
                tables += site.call("open_tables", count - len(tables))
            waits = sorted(asyncio.run(crowd.play(port, tables[:count], SECONDS)))
            p99[count] = waits[int(len(waits) * 0.99)]
            say(f"{count} tables: {len(waits):,} requests, p99 {duration(p99[count])}")
            held, failed = (count, failed) if p99[count] < SLOWEST else (held, count)
            count = max(1, (held + failed) // 2) if failed else min(2 * count, MOST_TABLES)
    trials = "; ".join(f"{count}: {duration(p99[count])}" for count in sorted(p99))
    yield Line(f"Five-player tables on {WORKERS} workers, with a p99 under 200 ms", trials, f"{held} tables")
