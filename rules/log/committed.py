"""Dice that can be checked: their faces follow from a seed committed to beforehand and the roller's nonce."""

from collections.abc import Iterable
from hashlib import sha256

from rules.dice import Draw

SEED_BYTES = 32
MOST_SIDES = 2**64
DIGESTS = 2**256
BLOCK_BYTES = 64
_INNER_PAD, _OUTER_PAD = (bytes(byte ^ pad for byte in range(256)) for pad in (0x36, 0x5C))


def commitment_to(seed: str) -> str:
    return sha256(bytes.fromhex(seed)).hexdigest()


def committed_face(seed: str, nonce: str, purpose: str, sides: int, index: int) -> int:
    return committed_faces(seed, nonce, purpose, sides, range(index, index + 1))[0]


def committed_faces(seed: str, nonce: str, purpose: str, sides: int, indexes: range) -> tuple[int, ...]:
    # HMAC-SHA256 as RFC 2104 spells it, keyed once for the throw. The `hmac` module takes over half as long again.
    key = bytes.fromhex(seed).ljust(BLOCK_BYTES, b"\0")
    keyed_inner = sha256(key.translate(_INNER_PAD) + f"{nonce}\n{purpose}\n{sides}\n".encode())
    keyed_outer = sha256(key.translate(_OUTER_PAD))
    unbiased, faces = DIGESTS - DIGESTS % sides, []
    for index in indexes:
        number, attempt = unbiased, 0
        while number >= unbiased:
            inner, outer = keyed_inner.copy(), keyed_outer.copy()
            inner.update(b"%d\n%d" % (index, attempt))
            outer.update(inner.digest())
            number, attempt = int.from_bytes(outer.digest()), attempt + 1
        faces.append(number % sides + 1)
    return tuple(faces)


def is_new_committed(draw: Draw) -> bool:
    return draw.source == "committed" and not draw.kept


def faces_follow(draws: Iterable[Draw], seed: str, nonce: str) -> bool:
    """Whether each committed face that one version of a place drew is the one that the seed and nonce give."""
    drawn: dict[tuple[str, int], int] = {}
    for draw in draws:
        die = draw.purpose, draw.sides
        first = drawn.get(die, 0)
        drawn[die] = end = first + len(draw.faces)
        if is_new_committed(draw) and not (
            1 <= draw.sides <= MOST_SIDES and draw.faces == committed_faces(seed, nonce, *die, range(first, end))
        ):
            return False
    return True
