"""Runs pytest on a PostgreSQL server of its own: `bin/test --postgres`."""

import os
import subprocess
import sys

from tests.servers import Postgres

if __name__ == "__main__":
    with Postgres() as postgres:
        done = subprocess.run(
            [sys.executable, "-m", "pytest", *sys.argv[1:]], env=os.environ | {"DATABASE_URL": postgres.url}
        )
    sys.exit(done.returncode)
