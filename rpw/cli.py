"""The `rpw` command: Django's commands, and `verify`, which needs no settings."""

import os
import sys


def main() -> None:
    if sys.argv[1:2] == ["verify"]:
        from rpw.verify import run

        sys.exit(run(sys.argv[2:]))

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rpw.settings")
    from django.core.management import execute_from_command_line

    execute_from_command_line(["rpw", *sys.argv[1:]])
