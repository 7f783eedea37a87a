import time
from collections.abc import Callable, Mapping
from statistics import median
from typing import TypeVar

K = TypeVar("K")


def side_by_side(works: Mapping[K, Callable[[], object]], rounds: int) -> dict[K, float]:
    """The median seconds of each. They take turns, so that whatever disturbs the machine disturbs them all."""
    seconds: dict[K, list[float]] = {name: [] for name in works}
    for _ in range(rounds):
        for name, work in works.items():
            start = time.perf_counter()
            work()
            seconds[name].append(time.perf_counter() - start)
    return {name: median(taken) for name, taken in seconds.items()}
