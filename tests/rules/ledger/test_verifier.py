import hashlib
import io
import json
import struct

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.ledger.dice import dice_of
from rules.ledger.reading import LONGEST_LINE, Unreadable, lines_of
from rules.ledger.verifier import verify
from tests.rules.ledger.forging import CASES, FAILS_AT, forgeries, verdict
from tools.forge import Forge


def read(data):
    return list(lines_of(io.BufferedReader(io.BytesIO(data))))


def case(name):
    return read((CASES / name).read_bytes())


@pytest.mark.parametrize(("name", "place"), FAILS_AT.items())
def test_each_sample_fails_where_it_should(name, place):
    found = verdict(case(name))
    assert (found[0] if isinstance(found, tuple) else None) == place


def test_the_holder_of_the_key_cannot_bend_the_format():
    made = forgeries()
    assert {name: verdict(lines) for name, (lines, _) in made.items()} == {name: v for name, (_, v) in made.items()}


def test_an_unknown_mechanic_is_never_counted_as_verified():
    assert verdict(case("good-unknown-mechanic.jsonl")) == {"verified": 7, "weaker": 1, "unchecked": 1}


def test_a_new_epoch_is_told_from_a_new_key():
    report = verify(Forge().new_key().new_key("second").lines())
    assert [(key.n, key.changed) for key in report.keys] == [(1, False), (2, False), (3, True)]


def test_a_ledger_must_extend_an_older_download():
    good, older = case("good.jsonl"), case("good-older.jsonl")
    assert verdict(good, older) == verdict(good, case("good-sealed.jsonl")) == verdict(good)
    assert verdict(case("rewritten.jsonl"), older)[1] == "rewritten"
    assert verdict(older, good) == ("head", "rewritten")


@settings(max_examples=300)
@given(st.data())
def test_any_changed_hash_body_or_signature_fails(data):
    lines = [json.loads(line) for line in case("good.jsonl")]
    line = data.draw(st.sampled_from(lines))
    fields = line.get("head", line)
    name = data.draw(st.sampled_from([name for name, value in fields.items() if isinstance(value, str)]))
    text = fields[name]
    at = data.draw(st.integers(0, len(text) - 1))
    other = data.draw((st.sampled_from("019afAQgw+/= ") | st.characters()).filter(lambda c: c != text[at]))
    fields[name] = text[:at] + other + text[at + 1 :]
    assert verdict(map(json.dumps, lines))[0] == line.get("n", "head")


def test_a_signature_has_one_spelling():
    *entries, head = Forge().lines()
    at = head.index("==") - 1  # this letter's last four bits stand for nothing
    assert verdict([*entries, head[:at] + chr(ord(head[at]) + 1) + head[at + 1 :]]) == ("head", "head")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_download_reads_the_same_however_windows_saved_it(encoding):
    saved = "\r\n".join(case("good.jsonl")).encode(encoding)
    assert verify(read(saved)) == verify(case("good.jsonl"))


@pytest.mark.parametrize(
    "data",
    [b"", b" \n", b"<!doctype html>", b"\x89PNG\xff", b'{"n": 2, "dice": []}', b"[" * 100_000, b"x" * 2 * LONGEST_LINE],
    ids=["empty", "blank", "a page", "an image", "the roll log", "brackets", "one long line"],
)
def test_what_is_no_ledger_is_unreadable(data):
    with pytest.raises(Unreadable):
        verify(read(data))


def test_words_that_would_favour_low_faces_are_skipped():
    sides = 2**31 + 1
    blocks = b"".join(hashlib.sha256(b"signature" + bytes([0, 0, 0, i])).digest() for i in range(2))
    fair = [word + 1 for word in struct.unpack(">16I", blocks) if word < sides]
    draw = dice_of(b"signature")
    assert 0 < len(fair) < 16
    assert [draw(sides) for _ in fair] == fair
