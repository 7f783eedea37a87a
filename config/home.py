"""The data folder, which holds the SQLite file and the secret key."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path


def data_folder() -> Path:
    home = Path(os.environ.get("ANNALES_HOME") or user_data_path("annales", appauthor=False)).expanduser().resolve()
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot make the data folder {home} ({error}). Set ANNALES_HOME.") from error
    return home


def secret_key(home: Path) -> str:
    path = home / "secret-key"
    if not path.exists():
        # Linked into place whole, so that two processes that start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=home) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            with suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text().strip()
