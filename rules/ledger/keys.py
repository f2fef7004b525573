"""The one kind of key that gives each message exactly one signature."""

import base64
import hashlib
import math
from functools import cache

from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import padding, rsa

EXPONENT = 65537
BITS = 2048
PADDING = padding.PKCS1v15()
HASH = hashes.SHA256()


class BadKey(ValueError):
    pass


def sign(key: rsa.RSAPrivateKey, message: bytes) -> bytes:
    return key.sign(message, PADDING, HASH)


def is_signed(key: rsa.RSAPublicKey, message: bytes, signature: bytes) -> bool:
    try:
        key.verify(signature, message, PADDING, HASH)
    except InvalidSignature:
        return False
    return len(signature) == BITS // 8


def decode_signature(text: object) -> bytes:
    """Empty, which signs nothing, unless `text` is the one way to write some bytes in base64."""
    try:
        signature = base64.b64decode(text) if isinstance(text, str) else b""
    except ValueError:
        return b""
    return signature if base64.b64encode(signature).decode() == text else b""


def encode_public_key(key: rsa.RSAPublicKey) -> str:
    der = key.public_bytes(serialization.Encoding.DER, serialization.PublicFormat.SubjectPublicKeyInfo)
    return base64.b64encode(der).decode()


def decode_public_key(text: str) -> rsa.RSAPublicKey:
    try:
        key = serialization.load_der_public_key(base64.b64decode(text, validate=True))
    except (ValueError, UnsupportedAlgorithm) as error:
        raise BadKey("the public key cannot be read") from error
    if not isinstance(key, rsa.RSAPublicKey):
        raise BadKey("the key is not an RSA key")
    numbers = key.public_numbers()
    if numbers.e != EXPONENT or numbers.n.bit_length() != BITS:
        raise BadKey(f"the key must have {BITS} bits and the exponent {EXPONENT}")
    if math.gcd(numbers.n, _small_primes()) != 1:
        raise BadKey("the key's modulus has a small factor")
    if encode_public_key(key) != text:
        raise BadKey("the public key is not a SubjectPublicKeyInfo in DER")
    return key


def fingerprint(public_key: str) -> str:
    return hashlib.sha256(base64.b64decode(public_key)).hexdigest()


@cache
def _small_primes() -> int:
    """The product of the primes up to the exponent."""
    sieve = bytearray([1]) * (EXPONENT + 1)
    for n in range(2, math.isqrt(EXPONENT) + 1):
        sieve[n * n :: n] = bytes(len(range(n * n, EXPONENT + 1, n)))
    return math.prod(n for n in range(2, EXPONENT + 1) if sieve[n])
