"""What `rpw serve` runs: the site and, unless Celery does that work, the tick."""

import threading

from django.conf import settings

from rpw.wsgi import application

__all__ = ["application"]

if not settings.REDIS_URL:
    from rpw.ticking import keep_ticking  # needs the apps that `application` has loaded

    threading.Thread(target=keep_ticking, name="tick", daemon=True).start()
