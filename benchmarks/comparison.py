"""A measurement against another library, which runs in a process and an environment of its own."""

import json
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
PEERS_PYTHON = ROOT / ".venv-peers" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


@dataclass(frozen=True)
class Comparison:
    case: str
    ours: float  # seconds
    theirs: float
    target: float  # how many times as fast ours must be

    HEAD = ("Case", "Rol por Web", "Peer", "Times as fast", "Target")

    @property
    def met(self) -> bool:
        return self.theirs >= self.target * self.ours

    def cells(self) -> tuple[str, ...]:
        times = (f"{seconds * 1e6:,.1f} µs" for seconds in (self.ours, self.theirs))
        return self.case, *times, f"{self.theirs / self.ours:.1f}", f"{self.target:g}"


def ask_peer(module: str, *arguments: object) -> Any:
    """Runs a module of `benchmarks.peers`. Its arguments and its answer are JSON."""
    if not PEERS_PYTHON.exists():
        raise SystemExit("The libraries to compare with are not installed. Run `make bench`.")
    command = [str(PEERS_PYTHON), "-m", f"benchmarks.peers.{module}", *map(json.dumps, arguments)]
    return json.loads(subprocess.check_output(command, cwd=ROOT))
