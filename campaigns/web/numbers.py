import re
from collections.abc import Mapping
from typing import Any


def number_in(data: Mapping[str, Any], name: str) -> int | None:
    """A whole number from one of our own links or forms, or None if it is missing or mangled."""
    text = str(data.get(name, ""))
    return int(text) if re.fullmatch(r"[0-9]{1,9}", text) else None
