"""Files as people really save them."""

import codecs
import json
import re
from typing import IO, Any

from rules.core.documents import Json
from rules.core.phrases import _
from rules.core.refusal import Refusal
from rules.core.typed import clean, fold

MOST_MEGABYTES = 2
MOST_BYTES = MOST_MEGABYTES * 10**6
MARKED = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# Excel also saves for an old Mac and for "MS-DOS". Read as Windows-1252, their accents are signs that no word holds.
BETRAYED_BY = {"mac_roman": re.compile("[a-z][‡Ž]"), "cp850": re.compile("[a-z][‚¢¤]")}
DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")
CONTROL = re.compile(rb"[\x01-\x08]|\0\0")
COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,20}m")
FENCED = re.compile(r"```\w*\n(.*)```", re.DOTALL)  # as it is copied from a chat
STRING_OR_SLIP = re.compile(r'("(?:[^"\\]++|\\.)*+"?)|,(?=\s*+[\]}])|//[^\n]*+')


def text_of(file: IO[bytes] | None, pasted: str = "") -> str:
    data = file.read(MOST_BYTES + 1) if file else pasted.encode(errors="ignore")
    if len(data) > MOST_BYTES:
        raise Refusal("too_large", _("A file can be at most {limit} MB.", limit=MOST_MEGABYTES))
    text = clean(COLOUR_CODE.sub("", _decoded(data))).replace("\u00a0", " ")
    if fenced := FENCED.fullmatch(text.strip()):
        text = f"\n{fenced[1]}"  # its lines keep their numbers
    if not text.strip():
        raise Refusal("empty_file", _("There is nothing to read: no file was chosen, or it is empty."))
    return text


def json_of(text: str) -> Any:
    """Forgives what editing by hand leaves: a comma after the last item, and comments."""
    try:
        mended = STRING_OR_SLIP.sub(lambda found: found[1] or " " * len(found[0]), text)
        return json.loads(mended, strict=False, object_pairs_hook=_each_once, parse_constant=lambda _name: None)
    except json.JSONDecodeError as error:
        detail = _("That is not valid JSON: see line {line}, column {column}.", line=error.lineno, column=error.colno)
        raise Refusal("bad_json", detail) from error
    except Refusal:
        raise
    except (RecursionError, ValueError) as error:
        raise Refusal("bad_json", _("That JSON is nested too deeply, or has a number that is too long.")) from error


def key_of(name: str) -> str:
    """The form in which `Created At`, `createdAt` and `created_at` are equal."""
    return re.sub(r"[\W_]+", "", fold(name))


def shortened(value: object) -> str:
    """For quoting in a message."""
    text = clean(str(value))
    return text if len(text) <= 60 else f"{text[:60]}…"


def _each_once(pairs: list[tuple[str, Any]]) -> Json:
    seen: dict[str, Any] = {}
    for name, value in pairs:
        if seen.setdefault(key_of(name), value) is not value:
            raise Refusal("bad_json", _("“{name}” is given twice in one place.", name=shortened(name)))
    return {clean(name): value for name, value in pairs}


def _decoded(data: bytes) -> str:
    encoding = next((name for mark, name in MARKED.items() if data.startswith(mark)), None)
    even, odd = data[:400:2].count(0), data[1:400:2].count(0)
    if not encoding and abs(even - odd) > len(data[:400]) / 4:
        encoding = "utf-16-be" if even > odd else "utf-16-le"
    if encoding:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError as error:
            raise _not_text() from error
    if data.startswith(DOCUMENTS) or CONTROL.search(data[:1000].rstrip(b"\0\x1a")):
        raise _not_text()
    # Line by line, because a file that was joined from two can be UTF-8 in part.
    lines = data.splitlines(keepends=True)
    others = b"".join(line for line in lines if not _is_utf8(line)).decode("cp1252", "replace")
    legacy = next((name for name, signs in BETRAYED_BY.items() if signs.search(others)), "cp1252")
    return "".join(line.decode() if _is_utf8(line) else line.decode(legacy, "replace") for line in lines)


def _is_utf8(line: bytes) -> bool:
    try:
        line.decode()
    except UnicodeDecodeError:
        return False
    return True


def _not_text() -> Refusal:
    detail = _("That is not a text file. If it is a workbook or a document, save it as CSV or as plain text.")
    return Refusal("not_text", detail)
