"""The cache in Redis. While Redis is away, each process makes do with its own memory."""

import logging
import time
from collections.abc import Callable
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_TRIES = 5  # so that a frozen Redis does not cost every request its timeout


def _or_from_memory(name: str) -> Callable[..., Any]:
    def method(self: "ForgivingRedisCache", *args: Any, **kwargs: Any) -> Any:
        if not self.is_away():
            try:
                return getattr(RedisCache, name)(self, *args, **kwargs)
            except RedisError as error:
                logger.warning("Redis is away, and rate limits are counted by each process: %s", error)
                ForgivingRedisCache.next_try = time.monotonic() + SECONDS_BETWEEN_TRIES
        return getattr(self.memory, name)(*args, **kwargs)

    return method


class ForgivingRedisCache(RedisCache):
    next_try = 0.0  # on the class, as each thread has its own instance
    memory = LocMemCache("without-redis", {"OPTIONS": {"MAX_ENTRIES": 10_000}})

    add, get, set, touch, incr = map(_or_from_memory, ("add", "get", "set", "touch", "incr"))
    delete, has_key, clear = map(_or_from_memory, ("delete", "has_key", "clear"))
    get_many, set_many, delete_many = map(_or_from_memory, ("get_many", "set_many", "delete_many"))

    def is_away(self) -> bool:
        return time.monotonic() < ForgivingRedisCache.next_try
