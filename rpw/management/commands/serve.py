import os
import sys
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser, call_command
from django.db import connections

from rpw.keys import dice_key


class Command(BaseCommand):
    help = "Migrates the database, then serves the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=1)
        parser.add_argument("--demo", action="store_true", help="load the sample campaigns, with one-click sign-in")

    def handle(self, *, host: str, port: int, workers: int, demo: bool, **options: Any) -> None:
        call_command("migrate", verbosity=0, interactive=False)
        dice_key()
        if demo:
            call_command("demo")
            os.environ["RPW_DEMO"] = "true"
        os.environ["RPW_SERVED_AT"] = f"http://{host}:{port}"
        if settings.RPW_SENDS_MAIL and not settings.RPW_URL:
            self.stderr.write(f"RPW_URL is not set, so links in emails will lead to http://{host}:{port}/")
        connections.close_all()
        self.stdout.write(f"Rol por Web is at http://{host}:{port}/")
        self.stdout.flush()
        server = f"--interface wsgi --port {port} --workers {workers} --blocking-threads 4 --log-level warning"
        os.execv(
            sys.executable, [sys.executable, "-m", "granian", "--host", host, *server.split(), "rpw.served:application"]
        )
