"""Dice that can be checked: their faces follow from a seed committed to beforehand and the roller's nonce."""

import hmac
from collections.abc import Iterable
from hashlib import sha256

from rules.dice import Draw

SEED_BYTES = 32
MOST_SIDES = 2**64
DIGESTS = 2**256


def commitment_to(seed: str) -> str:
    return sha256(bytes.fromhex(seed)).hexdigest()


def committed_face(seed: str, nonce: str, purpose: str, sides: int, index: int) -> int:
    return committed_faces(seed, nonce, purpose, sides, range(index, index + 1))[0]


def committed_faces(seed: str, nonce: str, purpose: str, sides: int, indexes: range) -> tuple[int, ...]:
    # Keying an HMAC costs more than finishing one, so the dice of a throw share it.
    keyed = hmac.HMAC(bytes.fromhex(seed), f"{nonce}\n{purpose}\n{sides}\n".encode(), "sha256")
    unbiased, faces = DIGESTS - DIGESTS % sides, []
    for index in indexes:
        number, attempt = unbiased, 0
        while number >= unbiased:
            die = keyed.copy()
            die.update(b"%d\n%d" % (index, attempt))
            number, attempt = int.from_bytes(die.digest()), attempt + 1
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
