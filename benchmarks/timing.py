"""Times a function. The peers' environment imports this too, so it uses only the standard library."""

import time
import timeit
from collections.abc import Callable

BATCHES = 60
BATCH_SECONDS = 0.01


def seconds_per_call(function: Callable[[], object]) -> float:
    """Processor time, from the best batch, so that whatever else the machine is doing counts least."""
    timer, calls = timeit.Timer(function, timer=time.process_time), 1
    function()
    while timer.timeit(calls) < BATCH_SECONDS:
        calls *= 2
    return min(timer.repeat(BATCHES, calls)) / calls
