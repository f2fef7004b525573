import threading
import zlib
from collections.abc import Callable

from cachetools import TTLCache


class Shelf:
    """Text in a process's own memory, compressed. Django's cache counts entries, and a page can run to megabytes."""

    def __init__(self, *, most_bytes: int, seconds: float) -> None:
        self._packed: TTLCache[bytes, bytes] = TTLCache(most_bytes, seconds, getsizeof=_room)
        self._lock = threading.Lock()

    def get(self, key: bytes, draw: Callable[[], str]) -> str:
        with self._lock:
            packed = self._packed.get(key)
        if packed is not None:
            return zlib.decompress(packed).decode()
        text = draw()
        packed = zlib.compress(text.encode(), level=1)
        if _room(packed) <= self._packed.maxsize // 8:  # or one long page would push out all the rest
            with self._lock:
                self._packed[key] = packed
        return text

    def clear(self) -> None:
        with self._lock:
            self._packed.clear()


def _room(packed: bytes) -> int:
    return len(packed) + 400  # with its key and the cache's own records
