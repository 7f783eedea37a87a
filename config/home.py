"""The data folder, which holds the SQLite file and the secret key."""

import os
import secrets
import tempfile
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
    try:
        if not path.exists():
            _write_once(path, secrets.token_urlsafe(50))
        return path.read_text(encoding="utf-8").strip()
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot keep the secret key in {path} ({error}).") from error


def _write_once(path: Path, text: str) -> None:
    """Linked into place whole, so that two processes that start together agree."""
    handle, name = tempfile.mkstemp(dir=path.parent)
    draft = Path(name)
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(handle)
        try:
            os.link(draft, path)
        except OSError:
            if not path.exists():  # a file system without links
                draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
