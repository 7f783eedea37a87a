"""The yardstick for replay: the `eventsourcing` library on its own SQLite store, with no snapshots.

Each entry is one event, and applying it only counts. So the library is timed on loading alone, and runs no rule.
"""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from uuid import UUID

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event


class Chronicle(Aggregate):
    def __init__(self) -> None:
        self.entries = 0

    @event("Appended")
    def append(self, entry: dict[str, Any]) -> None:
        self.entries += 1


class Library:
    def __init__(self, path: Path, bodies: Iterable[str]) -> None:
        path.unlink(missing_ok=True)
        settings = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)}
        self._application = Application[UUID](settings)
        chronicle = Chronicle()
        for body in bodies:
            chronicle.append(json.loads(body))
            if chronicle.entries % 5000 == 0:
                self._application.save(chronicle)
        self._application.save(chronicle)
        self._id, self._entries = chronicle.id, chronicle.entries

    def replay(self) -> None:
        chronicle: Chronicle = self._application.repository.get(self._id)
        assert chronicle.entries == self._entries
