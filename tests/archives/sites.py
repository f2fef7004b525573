"""Other installations: one in a process of its own, and this process turned into one."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from django.test import override_settings

from campaigns.commands.ledger import public_key
from rpw.keys import dice_key

ROOT = Path(__file__).parents[2]


def rpw(data, *arguments, check=True):
    """Runs a command of the SQLite site whose data folder this is."""
    environment = {"PATH": os.environ["PATH"], "RPW_DATA_DIR": str(data), "PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-c", "from rpw.cli import main; main()", *map(str, arguments)]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert not (check and done.returncode), done.stderr
    return done


@contextmanager
def new_machine(data):
    """The same database, with no key and no upload."""
    data.mkdir()
    try:
        with override_settings(RPW_DATA_DIR=data, MEDIA_ROOT=data / "uploads"):
            _forget_key()
            yield
    finally:
        _forget_key()


def _forget_key():
    dice_key.cache_clear()
    public_key.cache_clear()
