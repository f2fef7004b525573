"""What `rpw serve` runs: the site and, unless Celery does that work, the tick."""

import multiprocessing
import os
import threading

from django.conf import settings

from rpw.wsgi import application

__all__ = ["application"]


def _end_with(server: multiprocessing.process.BaseProcess) -> None:
    """A worker that outlived a killed server would keep the port from the next one."""
    server.join()
    os._exit(1)


if _server := multiprocessing.parent_process():
    threading.Thread(target=_end_with, args=[_server], name="orphan", daemon=True).start()

if not settings.REDIS_URL:
    from rpw.ticking import keep_ticking  # needs the apps that `application` has loaded

    threading.Thread(target=keep_ticking, name="tick", daemon=True).start()
