"""Times a function. The peers' environment imports this too, so it uses only the standard library."""

import json
import sys
import time
import timeit
from collections.abc import Callable, Iterator
from itertools import islice

BATCHES = 60
BATCH_SECONDS = 0.01


def batches(function: Callable[[], object]) -> Iterator[float]:
    """Processor seconds per call, from one batch of calls after another."""
    timer, calls = timeit.Timer(function, timer=time.process_time), 1
    function()
    while timer.timeit(calls) < BATCH_SECONDS:
        calls *= 2
    while True:
        yield timer.timeit(calls) / calls


def seconds_per_call(function: Callable[[], object]) -> float:
    """From the best batch, so that whatever else the machine is doing counts least."""
    return min(islice(batches(function), BATCHES))


def serve(function: Callable[[], object]) -> None:
    """A peer's side of a comparison: prints its answer, then times a batch for each line that it reads."""
    print(json.dumps(str(function())), flush=True)
    for _line, seconds in zip(sys.stdin, batches(function), strict=False):
        print(seconds, flush=True)
