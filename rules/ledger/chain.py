"""How entries are hashed and chained."""

import hashlib

NO_ENTRY = "0" * 64


def digest_of(body: str) -> str:
    return hashlib.sha256(body.encode()).hexdigest()


def entry_hash(n: int, type: str, prev: str, digest: str) -> str:
    return digest_of(f"{n}\n{type}\n{prev}\n{digest}\n")


def head_message(campaign: str, n: int, hash: str) -> bytes:
    return f"rpw-head-v1\n{campaign}\n{n}\n{hash}\n".encode()
