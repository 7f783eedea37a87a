"""The GM's door. Importing a module registers its pages."""

from campaigns.admin import (  # noqa: F401
    accounts,
    campaign,
    characters,
    commands,
    corrections,
    discord,
    disputes,
    jobs,
    log,
    reference,
    screen,
    table,
    transfer,
)
from campaigns.admin.site import site

__all__ = ["site"]
