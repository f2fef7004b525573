"""Writes ledgers under a key of the tests' own, honestly or not."""

import base64
import json
from functools import cache
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric import rsa

from rules.ledger.chain import NO_ENTRY, digest_of, entry_hash, head_message
from rules.ledger.dice import dice_of, roll_message
from rules.ledger.keys import encode_public_key, sign
from rules.ledger.report import Invalid
from rules.ledger.verifier import verify
from rules.mechanics import mechanic_named, replay

CASES = Path(__file__).parents[2] / "cases" / "ledger"
FAILS_AT = json.loads((CASES / "fails-at.json").read_text())
SEAT = "5a" * 16
DUNE = {"skill": 6, "drive": 8}


@cache
def key_called(_name):
    return rsa.generate_private_key(65537, 2048)


def verdict(lines, older=None):
    """Where and why a ledger fails, or else its counts."""
    try:
        return dict(verify(lines, older).counts)
    except Invalid as fault:
        return fault.at, fault.code


class Forge:
    def __init__(self):
        self.entries, self.bodies = [], {}
        self.new_key()

    def add(self, type, body, *, sealed=False):
        n, prev = len(self.entries) + 1, self.entries[-1]["hash"] if self.entries else NO_ENTRY
        text = body if isinstance(body, str) else json.dumps({"at": "2026-03-01T20:00:00Z", "salt": "0" * 32, **body})
        digest, self.bodies[n] = digest_of(text), body
        fields = {"n": n, "type": type, "prev": prev, "digest": digest, "hash": entry_hash(n, type, prev, digest)}
        self.entries.append({**fields, "body": None if sealed else text})
        return self

    def new_key(self, name="first", public_key=None):
        self.key = key_called(name)
        self.add("key", {"campaign": "c", "public_key": public_key or encode_public_key(self.key.public_key())})
        self.epoch = self.entries[-1]["hash"]
        return self

    def roll(self, name="dune.test/1", given=DUNE, *, sealed=False, change=lambda body: None, **fields):
        nonce = fields.get("nonce", f"{len(self.entries):032x}")
        signature = sign(self.key, roll_message(self.epoch, SEAT, nonce))
        mechanic, source, dice = mechanic_named(name), dice_of(signature), []

        def draw(sides):
            dice.append([sides, source(sides)])
            return dice[-1][1]

        spec = mechanic.spec.model_validate(given)
        result = mechanic.roll(spec, draw).model_dump()
        body = {"seat": SEAT, "nonce": nonce, "nonce_from": "roller", "signature": base64.b64encode(signature).decode()}
        body |= {"mechanic": name, "spec": spec.model_dump(), "dice": dice, "result": result, **fields}
        change(body)
        return self.add("roll", body, sealed=sealed)

    def correct(self, n, spec, **fields):
        roll = self.bodies[n]
        if "result" not in fields:
            fields["result"] = replay(roll["mechanic"], spec, [face for _sides, face in roll["dice"]])
        return self.add("correction", {"roll": n, "seat": SEAT, "reason": "Darkness", "spec": spec, **fields})

    def lines(self, **head):
        head = {"campaign": "c", "n": len(self.entries), "hash": self.entries[-1]["hash"], **head}
        signature = base64.b64encode(sign(self.key, head_message(**head))).decode()
        return [json.dumps(line) + "\n" for line in [*self.entries, {"head": {**head, "signature": signature}}]]


def _key_with_a_small_factor():
    modulus = 65537 * (2**2031 + 1)
    return encode_public_key(rsa.RSAPublicNumbers(65537, modulus).public_key())


@cache
def forgeries():
    """Ledgers that only the holder of a key could make, each with the verdict that it deserves."""
    easy, any_result = {**DUNE, "difficulty": 0}, {"successes": 9, "complications": 0, "passed": True, "momentum": 8}
    made = {
        "a correction": (Forge().roll().correct(2, easy), {"verified": 3}),
        "a correction of a sealed roll": (
            Forge().roll(sealed=True).correct(2, easy),
            {"verified": 1, "sealed": 1, "unchecked": 1},
        ),
        "a correction with a false result": (Forge().roll().correct(2, easy, result=any_result), (3, "result")),
        "a correction with another die": (Forge().roll().correct(2, {**DUNE, "pool": 3}, result={}), (3, "dice")),
        "a correction that drops a die": (Forge().roll().correct(2, {**DUNE, "pool": 1}, result={}), (3, "dice")),
        "a correction of a key": (Forge().roll().correct(2, easy, roll=1), (3, "target")),
        "a void of a later roll": (Forge().add("void", {"roll": 3}).roll(), (2, "target")),
        "a reroll of itself": (Forge().roll(follows=2), (2, "target")),
        "weaker nonces": (Forge().roll(nonce_from="server").roll(nonce_from="advance"), {"verified": 1, "weaker": 2}),
        "an unknown type": (Forge().add("constructor", {}), {"verified": 1, "unchecked": 1}),
        "an unknown mechanic": (Forge().roll(mechanic="toString"), {"verified": 1, "unchecked": 1}),
        "an unknown field": (Forge().roll(mood={"__proto__": ['"1.5e3\\']}), {"verified": 2}),
        "an unknown mechanic with chosen dice": (Forge().roll(mechanic="tarot/9", dice=[[1, 2]]), (2, "dice")),
        "a die of no sides": (Forge().roll(dice=[[0, 1]]), (2, "dice")),
        "a nonce used again in a new epoch": (Forge().roll().new_key().roll(nonce=f"{1:032x}"), (4, "nonce")),
        "a nonce in capitals": (Forge().roll(nonce="A" * 32), (2, "format")),
        "a result that lacks a field": (Forge().roll(change=lambda body: body["result"].pop("passed")), (2, "result")),
        "a result with a made-up field": (Forge().roll(change=lambda b: b["result"].update(crit=True)), (2, "result")),
        "a number for a truth": (
            Forge().roll(given=easy, change=lambda b: b["result"].update(passed=1)),
            (2, "result"),
        ),
        "a spec out of range": (Forge().roll(change=lambda body: body["spec"].update(skill=-1)), (2, "spec")),
        "a spec with a made-up field": (Forge().roll(change=lambda body: body["spec"].update(luck=1)), (2, "spec")),
        "a whole number with a point": (Forge().roll(weight=1.0), (2, "format")),
        "a number too large": (Forge().roll(weight=2**53), (2, "format")),
        "the largest number": (Forge().roll(weight=1 - 2**53), {"verified": 2}),
        "a duplicate key, escaped": (Forge().add("note", '{"a": {"b": 1, "\\u0062": 2}}'), (2, "format")),
        "a body that is a list": (Forge().add("note", "[]"), (2, "format")),
        "a modulus with a small factor": (Forge().new_key(public_key=_key_with_a_small_factor()), (2, "key")),
        "a key that is not one": (Forge().new_key(public_key="AAAA"), (2, "key")),
        "a changed key": (Forge().roll().new_key("second").roll(), {"verified": 4}),
    }
    lines = {name: (forge.lines(), expected) for name, (forge, expected) in made.items()}
    honest = Forge().roll()
    return lines | {
        "the head of another campaign": (honest.lines(campaign="d"), ("head", "head")),
        "a line after the head": (honest.lines() + honest.lines()[-1:], ("head", "head")),
        "a line cut in half": ([honest.lines()[0], honest.lines()[1][:200]], (2, "format")),
    }
