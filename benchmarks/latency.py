"""Single requests to a real server, on a long campaign and on a short one."""

import json
import random
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing

from benchmarks.cast import Cast
from benchmarks.client import Client, roll
from benchmarks.report import Line, cost
from benchmarks.sites import Workshop
from benchmarks.timing import side_by_side

SHORT = 1000
ROUNDS = 100
TONIGHT = 150  # how many entries back an undo reaches: the middle of a long evening

FLAT = ("A roll", "A sheet", "A page of history", "An idle poll")
HEAVY = ("A past sheet", "Growth", "Undoing one of tonight’s rolls")


class Visit:
    """A player's requests, since a player's view of the log costs more than the GM's. Only the undo is the GM's."""

    def __init__(self, client: Client, cast: Cast) -> None:
        self.client, self.cast = client, cast
        self.api = f"/api/v1/campaigns/{cast.campaign}/"
        self.head: int = json.loads(self.read("entries/?order=newest&limit=1"))["results"][0]["seq"]
        self.rolls: deque[int] = deque()
        for _ in range(TONIGHT // 2):
            self.roll()
            self.roll()
            self.rolls.pop()

    def requests(self) -> dict[str, Callable[[], object]]:
        sheet, anywhere = f"characters/{self.cast.character}/", random.Random(0)
        return {
            "baseline": lambda: self.client.post("/api/v1/baseline/", self.cast.player, roll(self.cast.character)),
            "A roll": self.roll,
            "A sheet": lambda: self.read(sheet),
            "A page of history": lambda: self.read(f"entries/?limit=50&after={anywhere.randrange(SHORT // 2)}"),
            "An idle poll": lambda: self.read(f"entries/?after={self.head}"),
            "A past sheet": lambda: self.read(f"{sheet}?at={anywhere.randint(self.cast.first_wound, self.head)}"),
            "Growth": lambda: self.read(f"{sheet}growth/"),
            "Undoing one of tonight’s rolls": self.undo,
        }

    def read(self, path: str) -> bytes:
        return self.client.get(self.api + path, self.cast.player)

    def roll(self) -> None:
        self.head = self.client.post(f"{self.api}commands/", self.cast.player, roll(self.cast.character))["seq"]
        self.rolls.append(self.head)

    def undo(self) -> None:
        undo = {"type": "undo", "entry": self.rolls.popleft(), "reason": "Not their turn."}
        self.head = self.client.post(f"{self.api}commands/", self.cast.gm, undo)["seq"]

    def count_queries(self) -> dict[str, int]:
        counts = {}
        self.client.counting = True
        for name, request in self.requests().items():
            request()
            counts[name] = self.client.queries
        self.client.counting = False
        return counts


def requests(workshop: Workshop, entries: int) -> Iterator[Line]:
    (short_site, short_cast), (long_site, long_cast) = workshop.campaign(SHORT), workshop.campaign(entries)
    with (
        short_site.serving() as short_port,
        long_site.serving() as long_port,
        closing(Client(short_port)) as short_client,
        closing(Client(long_port)) as long_client,
    ):
        visits = {"short": Visit(short_client, short_cast), "long": Visit(long_client, long_cast)}
        queries = {log: visit.count_queries() for log, visit in visits.items()}
        works = {(name, log): work for log, visit in visits.items() for name, work in visit.requests().items()}
        took = side_by_side(works, ROUNDS)

    a_roll = took["A roll", "long"]
    yield cost("A roll, against a DRF view that inserts a row", a_roll, took["baseline", "long"], at_most=3)
    for name in FLAT:
        line = cost(f"{name}, against {SHORT:,} entries", took[name, "long"], took[name, "short"], at_most=1.5)
        yield line._replace(
            result=f"{line.result}; {queries['long'][name]} queries, against {queries['short'][name]}",
            target=f"{line.target}; the same queries",
            met=line.met and queries["long"][name] == queries["short"][name],
        )
    for name in HEAVY:
        yield cost(f"{name}, against a roll", took[name, "long"], a_roll, at_most=20)
