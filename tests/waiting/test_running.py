"""Real processes: `rpw serve` alone, and Celery with Redis. Each must get a reminder to a real mail server."""

import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from datetime import timedelta
from urllib.parse import quote

import pytest
from django.core.cache import caches
from django.db import connection
from django.utils import timezone

from campaigns.commands.deadlines import chase_deadlines
from campaigns.commands.outbox import deliver_due
from campaigns.models import Wait
from campaigns.models.notice import Delivery
from tests.party import PASSWORD, Party
from tests.waiting.servers import free_port, smtp_server
from tests.waiting.table import awaiting_roll, give_addresses
from tools.catalogues import ROOT

REMINDER = "[The Salt Ledger] Reminder, in “The cistern”: Roll (Ilse Varr)"


def database_url():
    db = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"sqlite:///{db['NAME']}"
    host = quote(db["HOST"], safe="") + (f":{db['PORT']}" if db["PORT"] else "")
    return f"postgres://{quote(db['USER'])}:{quote(db['PASSWORD'])}@{host}/{db['NAME']}"


@contextmanager
def running(command, environment):
    with subprocess.Popen(command, env=environment, cwd=ROOT) as process:
        try:
            yield process
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(20)
            process.kill()


def eventually(condition, processes):
    for _try in range(2400):
        if condition():
            return
        assert [process.args for process in processes if process.poll() is not None] == []
        time.sleep(0.1)
    pytest.fail("it never happened")


@pytest.fixture
def site(transactional_db, tmp_path):
    """A roll whose reminder is due, a mail server, and the environment of a process that knows of both."""
    party = Party("dune")
    give_addresses(party)
    awaiting_roll(party)
    Wait.objects.update(remind_at=timezone.now() - timedelta(minutes=1))
    port = free_port()
    environment = {
        **os.environ,
        "DJANGO_SETTINGS_MODULE": "rpw.settings",
        "DATABASE_URL": database_url(),
        "EMAIL_URL": f"smtp://127.0.0.1:{port}",
        "REDIS_URL": "",
        "RPW_DATA_DIR": str(tmp_path),
        "RPW_URL": "https://rpw.test",
        "RPW_TICK_SECONDS": "0.2",
    }
    with smtp_server(port) as mailbox:
        yield party, mailbox, environment


def test_ticks_that_race_send_one_reminder(site, settings, mailoutbox):
    settings.RPW_SENDS_MAIL = True
    start = threading.Barrier(4)

    def tick(_n):
        for work in (chase_deadlines, deliver_due):
            start.wait()
            work()
        connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(tick, range(4)))
    assert [message.subject for message in mailoutbox] == [REMINDER]


def test_serve_sends_a_reminder_once_however_many_workers_it_has(site):
    _party, mailbox, environment = site
    serve = [sys.executable, "manage.py", "serve", "--workers", "2", "--port", str(free_port())]
    with running(serve, environment) as server:
        eventually(lambda: mailbox.messages and not Delivery.objects.exists(), [server])
    assert mailbox.subjects("ana@example.com") == [REMINDER]
    assert "https://rpw.test/posts/" in mailbox.messages[0].get_content()


def test_play_goes_on_while_redis_is_down_and_celery_then_delivers(site, settings, client, tmp_path):
    party, mailbox, environment = site
    port = free_port()
    environment["REDIS_URL"] = url = f"redis://127.0.0.1:{port}/0"
    settings.RPW_SENDS_MAIL = True
    settings.CACHES = {"default": {"BACKEND": "rpw.cache.ForgivingRedisCache", "LOCATION": url}}
    settings.ACCOUNT_RATE_LIMITS = {}  # the usual ones, which count in the cache

    assert client.post("/accounts/login/", {"login": party.gm.user.username, "password": PASSWORD}).status_code == 302
    assert caches["default"].retry_at, "signing in should have found Redis down"
    whisper = {"text": "Psst.", "voice": "narrator", "whisper": "on", "audience": party.tome.id}
    assert client.post(f"/scenes/{party.scene.id}/compose/", whisper).status_code == 302

    celery = [sys.executable, "-m", "celery", "-A", "rpw"]
    commands = [
        ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", "", "--dir", str(tmp_path)],
        [*celery, "worker", "--concurrency", "2", "--without-mingle", "--without-gossip"],
        [*celery, "beat"],
    ]
    with ExitStack() as stack:
        processes = [stack.enter_context(running(command, environment)) for command in commands]
        eventually(lambda: len(mailbox.messages) >= 2 and not Delivery.objects.exists(), processes)
    assert mailbox.subjects("ana@example.com") == [REMINDER]
    assert mailbox.subjects("ben@example.com") == ["[The Salt Ledger] The GM whispers in “The cistern”"]
