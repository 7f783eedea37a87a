"""A campaign as one JSON Lines file. docs/archive.md specifies it."""
