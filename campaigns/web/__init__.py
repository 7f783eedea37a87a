"""What the admin and all the pages share: the look, the components, and the way in."""

from campaigns.web.seating import seated

__all__ = ["seated"]
