"""What a client needs to know of a stored campaign."""

from typing import NamedTuple


class Login(NamedTuple):
    token: str
    cookie: str


class Cast(NamedTuple):
    campaign: int
    gm: Login
    player: Login
    character: str  # the player's
    first_wound: int


class Seat(NamedTuple):
    """Someone at one of the capacity run's tables."""

    campaign: int
    login: Login
    character: str | None  # None for the GM
    page: str  # the address that their browser polls
