import hmac
from collections import Counter
from hashlib import sha256
from itertools import pairwise

import pytest

from rules.log.committed import committed_face

# The 99.9th percentile of chi-squared, by degrees of freedom.
CRITICAL = {5: 20.52, 9: 27.88, 19: 43.82, 35: 66.62, 99: 148.23}


def seed(number):
    return sha256(str(number).encode()).hexdigest()


def chi_squared(outcomes, kinds):
    counts, expected = Counter(outcomes), len(outcomes) / kinds
    assert len(counts) == kinds
    return sum((count - expected) ** 2 / expected for count in counts.values())


@pytest.mark.parametrize("sides", [6, 10, 20, 100])
def test_faces_are_uniform_over_fixed_seeds(sides):
    faces = [committed_face(seed(number), "n", "check", sides, index) for number in range(2000) for index in range(5)]
    assert set(faces) == set(range(1, sides + 1))
    assert chi_squared(faces, sides) < CRITICAL[sides - 1]


def test_one_die_says_nothing_of_the_next():
    faces = [committed_face(seed(0), "n", "check", 6, index) for index in range(20_000)]
    assert chi_squared(list(pairwise(faces))[::2], 36) < CRITICAL[35]


def test_the_measure_would_catch_a_loaded_die():
    faces = [min(committed_face(seed(0), "n", "check", 7, index), 6) for index in range(2000)]
    assert chi_squared(faces, 6) > CRITICAL[5]


def test_a_face_is_the_documented_hmac():
    digest = hmac.new(bytes.fromhex(seed(1)), b"nonce\nattack\n1000\n2\n0", sha256).hexdigest()
    assert committed_face(seed(1), "nonce", "attack", 1000, 2) == int(digest, 16) % 1000 + 1
