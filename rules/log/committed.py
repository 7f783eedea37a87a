"""Dice that can be checked: their faces follow from a seed committed to beforehand and the roller's nonce."""

import hmac
from collections import Counter
from collections.abc import Iterable
from hashlib import sha256
from itertools import count

from rules.dice import Draw

SEED_BYTES = 32


def commitment_to(seed: str) -> str:
    return sha256(bytes.fromhex(seed)).hexdigest()


def committed_face(seed: str, nonce: str, purpose: str, sides: int, index: int) -> int:
    unbiased = 2**256 - 2**256 % sides
    for attempt in count():
        message = f"{nonce}\n{purpose}\n{sides}\n{index}\n{attempt}".encode()
        number = int.from_bytes(hmac.digest(bytes.fromhex(seed), message, "sha256"))
        if number < unbiased:
            break
    return number % sides + 1


def is_new_committed(draw: Draw) -> bool:
    return draw.source == "committed" and not draw.kept


def faces_follow(draws: Iterable[Draw], seed: str, nonce: str) -> bool:
    """Whether each committed face that one version of a place drew is the one that the seed and nonce give."""
    drawn: Counter[tuple[str, int]] = Counter()
    for draw in draws:
        first = drawn[draw.purpose, draw.sides]
        drawn[draw.purpose, draw.sides] += len(draw.faces)
        if is_new_committed(draw):
            for index, face in enumerate(draw.faces, first):
                if draw.sides < 1 or face != committed_face(seed, nonce, draw.purpose, draw.sides, index):
                    return False
    return True
