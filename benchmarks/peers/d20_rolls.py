"""The time that d20 takes to parse and roll an expression."""

import json
import sys

import d20

from benchmarks.timing import serve

if __name__ == "__main__":
    expression, cached = map(json.loads, sys.argv[1:])
    roller = d20.Roller()

    def roll() -> object:
        if not cached:
            roller._parse_cache.clear()
        return roller.roll(expression).total

    serve(roll)
