"""From a downloaded file to the objects on its lines, and from an entry's body to its fields."""

import codecs
import io
import json
from collections.abc import Iterator
from typing import Any, NoReturn

LONGEST_LINE = 1_000_000
LARGEST_NUMBER = 2**53 - 1


class Unreadable(ValueError):
    """The file is no ledger at all, as opposed to one that fails."""

    in_older = False


def lines_of(file: io.BufferedReader) -> Iterator[str]:
    """Split on LF alone. UTF-16 is read too, since that is how PowerShell saves a download."""
    wide = file.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = io.TextIOWrapper(file, "utf-16" if wide else "utf-8-sig", newline="\n")
    try:
        while line := text.readline(LONGEST_LINE + 1):
            if len(line) > LONGEST_LINE:
                raise Unreadable(f"it has a line of more than {LONGEST_LINE:,} characters")
            yield line
    except UnicodeError as error:
        raise Unreadable("it is not UTF-8 text") from error


def read_object(text: str) -> dict[str, Any]:
    """A JSON object that every parser reads alike: no duplicate key, and only integers that a double holds."""
    try:
        value = _DECODER.decode(text)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    except json.JSONDecodeError as error:
        raise ValueError(f"it stops being JSON at character {error.pos + 1}") from None
    if type(value) is not dict:
        raise ValueError("it is not a JSON object")
    return value


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise ValueError("it has a duplicate key")
    return fields


def _integer(text: str) -> int:
    if len(text) > 15 and (len(text) > 17 or abs(int(text)) > LARGEST_NUMBER):
        raise ValueError("it has a number beyond 2^53 - 1")
    return int(text)


def _not_an_integer(_text: str) -> NoReturn:
    raise ValueError("it has a number that is not an integer")


_DECODER = json.JSONDecoder(
    object_pairs_hook=_unique, parse_int=_integer, parse_float=_not_an_integer, parse_constant=_not_an_integer
)
