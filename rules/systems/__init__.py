"""The registry. A new system is a folder here, whose package has a `SYSTEM`, and a line below."""

from functools import cache
from importlib import import_module

from rules.system import AnySystem

KEYS = (
    "syrege",
    "sharene",
    "simulacres",
    "road_warrior",
    "gurps",
    "freeform",
)


@cache
def system_for(key: str) -> AnySystem:
    if key not in KEYS:
        raise KeyError(key)
    system: AnySystem = import_module(f"{__name__}.{key}").SYSTEM
    return system
