"""Finds the strings that users read, and compares them with the Spanish catalogues."""

import io
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.utils.translation.template import templatize

from tools.catalogues import ROOT, read_catalogues

KEYWORDS: dict[str, Any] = {
    **DEFAULT_KEYWORDS,
    "gettext_lazy": None,
    "pgettext_lazy": ((1, "c"), 2),
    "counted": (1, 2),
    "in_context": ((1, "c"), 2),
}


class Source(NamedTuple):
    context: str | None
    message: str
    plural: str | None


def source_strings() -> dict[Source, Path]:
    found: dict[Source, Path] = {}
    for folder in ("rpw", "rules", "campaigns", "templates"):
        for path in sorted((ROOT / folder).rglob("*")):
            if path.suffix in {".py", ".html", ".txt"}:
                for source in _strings_in(path):
                    found.setdefault(source, path.relative_to(ROOT))
    return found


def _strings_in(path: Path) -> Iterator[Source]:
    code = path.read_text()
    if path.suffix != ".py":
        code = "\n".join(line.strip() for line in templatize(code).splitlines())
    for _line, message, _comments, context in extract("python", io.BytesIO(code.encode()), KEYWORDS):
        yield Source(context, message, None) if isinstance(message, str) else Source(context, message[0], message[1])


def translations() -> Iterator[tuple[Path, Source, tuple[str, ...]]]:
    for path, catalogue in read_catalogues().items():
        for entry in catalogue:
            if entry.id:
                ids = (entry.id, None) if isinstance(entry.id, str) else (entry.id[0], entry.id[1])
                spanish = (entry.string,) if isinstance(entry.string, str) else tuple(entry.string or ("",))
                yield path.relative_to(ROOT), Source(entry.context, *ids), spanish


def placeholders(text: str) -> set[str]:
    return set(re.findall(r"\{\w+\}|%\(\w+\)s", text))


def main(prefixes: list[str]) -> None:
    """Prints the untranslated strings of the files under the given paths, or of all files."""
    done = {source for _path, source, spanish in translations() if all(spanish)}
    for source, path in source_strings().items():
        if source in done or not str(path).startswith(tuple(prefixes or [""])):
            continue
        fields = {"msgctxt": source.context, "msgid": source.message, "msgid_plural": source.plural}
        for keyword, text in fields.items():
            if text:
                print(keyword, json.dumps(text, ensure_ascii=False))
        print('msgstr[0] ""\nmsgstr[1] ""\n' if source.plural else 'msgstr ""\n')


if __name__ == "__main__":
    main(sys.argv[1:])
