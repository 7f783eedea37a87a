"""The salted hash chain. docs/archive.md specifies it."""

from hashlib import sha256

from msgspec import Struct

GENESIS = "0" * 64
SALT_BYTES = 16


class Link(Struct, frozen=True):
    """One entry as stored. A sealed one has a digest in place of its salt and body."""

    seq: int
    hash: str
    salt: str | None = None
    body: str | None = None
    digest: str | None = None


def digest_of(salt: str, body: str) -> str:
    return sha256(bytes.fromhex(salt) + body.encode()).hexdigest()


def hash_of(previous: str, seq: int, digest: str) -> str:
    return sha256(bytes.fromhex(previous) + seq.to_bytes(8) + bytes.fromhex(digest)).hexdigest()


def follows(link: Link, previous: str) -> bool:
    try:
        digest = link.digest if link.body is None or link.salt is None else digest_of(link.salt, link.body)
        return digest is not None and hash_of(previous, link.seq, digest) == link.hash
    except ValueError:  # not hexadecimal
        return False
