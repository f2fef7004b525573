"""Text as people really type it."""

import re
import unicodedata
from itertools import filterfalse

# Control characters and lone surrogates: invisible to the writer, and refused by PostgreSQL or by UTF-8.
UNSTORABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufeff]")


def clean(text: str) -> str:
    return unicodedata.normalize("NFC", UNSTORABLE.sub("", text)).replace("\r\n", "\n").replace("\r", "\n")


def fold(text: str) -> str:
    """The form in which two spellings of a name are equal, whatever their case, accents or spacing."""
    letters = "".join(filterfalse(unicodedata.combining, unicodedata.normalize("NFKD", text)))
    return " ".join(letters.casefold().split())
