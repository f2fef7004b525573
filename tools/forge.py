"""Writes ledgers under a throwaway key, honestly or not, for the verifiers' tests and benchmark."""

import base64
import json
from collections.abc import Callable
from functools import cache
from typing import Any, Self

from cryptography.hazmat.primitives.asymmetric import rsa

from rules.core.documents import Json
from rules.ledger.chain import NO_ENTRY, digest_of, entry_hash, head_message
from rules.ledger.dice import dice_of, roll_message
from rules.ledger.keys import BITS, EXPONENT, encode_public_key, sign
from rules.mechanics import mechanic_named, replay

CAMPAIGN, SEAT = "c", "5a" * 16
DUNE = {"skill": 6, "drive": 8}
STAMP = {"at": "2026-03-01T20:00:00Z", "salt": "0" * 32}


@cache
def _key_called(_name: str) -> rsa.RSAPrivateKey:
    return rsa.generate_private_key(EXPONENT, BITS)


class Forge:
    def __init__(self) -> None:
        self.entries: list[Json] = []
        self.rolls: dict[int, Json] = {}
        self.new_key()

    def add(self, type: str, body: Json | str, *, sealed: bool = False) -> Self:
        n, prev = len(self.entries) + 1, self.entries[-1]["hash"] if self.entries else NO_ENTRY
        text = body if isinstance(body, str) else json.dumps(STAMP | body)
        digest = digest_of(text)
        fields = {"n": n, "type": type, "prev": prev, "digest": digest, "hash": entry_hash(n, type, prev, digest)}
        self.entries.append({**fields, "body": None if sealed else text})
        return self

    def new_key(self, name: str = "first", public_key: str = "") -> Self:
        self.key = _key_called(name)
        self.add("key", {"campaign": CAMPAIGN, "public_key": public_key or encode_public_key(self.key.public_key())})
        self.epoch = self.entries[-1]["hash"]
        return self

    def roll(
        self,
        name: str = "dune.test/1",
        given: Json = DUNE,
        *,
        sealed: bool = False,
        change: Callable[[Json], object] = lambda body: None,
        **fields: Any,
    ) -> Self:
        nonce = fields.get("nonce", f"{len(self.entries):032x}")
        signature = sign(self.key, roll_message(self.epoch, SEAT, nonce))
        mechanic, source, dice = mechanic_named(name), dice_of(signature), []

        def draw(sides: int) -> int:
            face = source(sides)
            dice.append([sides, face])
            return face

        spec = mechanic.spec.model_validate(given)
        result = mechanic.roll(spec, draw).model_dump()
        body = {"seat": SEAT, "nonce": nonce, "nonce_from": "roller", "signature": base64.b64encode(signature).decode()}
        body |= {"mechanic": name, "spec": spec.model_dump(), "dice": dice, "result": result, **fields}
        change(body)
        self.rolls[len(self.entries) + 1] = body
        return self.add("roll", body, sealed=sealed)

    def correct(self, n: int, spec: Json, **fields: Any) -> Self:
        roll = self.rolls[n]
        if "result" not in fields:
            fields["result"] = replay(roll["mechanic"], spec, [face for _sides, face in roll["dice"]])
        return self.add("correction", {"roll": n, "seat": SEAT, "reason": "Darkness", "spec": spec, **fields})

    def lines(self, campaign: str = CAMPAIGN) -> list[str]:
        head = {"campaign": campaign, "n": len(self.entries), "hash": self.entries[-1]["hash"]}
        signature = base64.b64encode(sign(self.key, head_message(**head))).decode()
        return [json.dumps(line) + "\n" for line in [*self.entries, {"head": {**head, "signature": signature}}]]
