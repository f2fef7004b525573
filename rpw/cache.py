import logging
import time
from collections.abc import Callable
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

logger = logging.getLogger(__name__)

RETRY_SECONDS = 10


def _forgiving(name: str) -> Callable[..., Any]:
    def call(self: "ForgivingRedisCache", /, *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= self.retry_at:
            try:
                return getattr(RedisCache, name)(self, *args, **kwargs)
            except RedisError as error:
                logger.error("Redis is not answering (%s); using this process's memory", type(error).__name__)
                self.retry_at = time.monotonic() + RETRY_SECONDS
        return getattr(LocMemCache("without-redis", {}), name)(*args, **kwargs)

    return call


class ForgivingRedisCache(RedisCache):
    """While Redis is down each process keeps a cache of its own, so signing in works and rate limits still count."""

    retry_at = 0.0

    add = _forgiving("add")
    get = _forgiving("get")
    set = _forgiving("set")
    touch = _forgiving("touch")
    delete = _forgiving("delete")
    has_key = _forgiving("has_key")
    incr = _forgiving("incr")
    get_many = _forgiving("get_many")
    set_many = _forgiving("set_many")
    delete_many = _forgiving("delete_many")
    clear = _forgiving("clear")
