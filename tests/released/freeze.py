"""Writes the files of a new format, once, when it is released: `python -m tests.released.freeze FOLDER`.

Each system gets a short campaign that holds every command and every kind of correction.
"""

import gzip
import os
import sys
import tempfile
from pathlib import Path

import django

if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True)  # never over a released one
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(ANNALES_HOME=home, DJANGO_SETTINGS_MODULE="config.settings", DATABASE_URL="", REDIS_URL="")
        os.environ.update(ANNALES_HOSTS="testserver", ANNALES_RATE_LIMIT="off")
        django.setup()

        from django.core.management import call_command
        from django.db import connection

        from campaigns.archive.writing import archive_of
        from rules.fields import to_json
        from rules.systems import KEYS
        from tests.released.everything import play_everything, sheets_of

        call_command("migrate", verbosity=0)
        expected = {}
        for system in KEYS:
            gm = play_everything(system)
            (folder / f"{system}.jsonl.gz").write_bytes(gzip.compress(b"".join(archive_of(gm)), mtime=0))
            expected[system] = {"head": gm.campaign.head, "hash": gm.campaign.head_hash, "sheets": sheets_of(gm)}
            print(system, gm.campaign.head, "entries")
        (folder / "expected.json").write_bytes(to_json(expected) + b"\n")
        with connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [f"{home}/frozen"])
        (folder / "annales.sqlite3.gz").write_bytes(gzip.compress(Path(home, "frozen").read_bytes(), mtime=0))
        call_command("spectacular", "--format", "openapi-json", "--file", f"{home}/schema")
        (folder / "openapi.json.gz").write_bytes(gzip.compress(Path(home, "schema").read_bytes(), mtime=0))
