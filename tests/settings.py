"""The product's settings, on a data folder of the tests' own."""

import atexit
import os
import shutil
import tempfile

os.environ["ANNALES_HOME"] = tempfile.mkdtemp(prefix="annales-tests-")
os.environ["ANNALES_RATE_LIMIT"] = "off"
os.environ.pop("REDIS_URL", None)  # tests that need Redis start their own
atexit.register(shutil.rmtree, os.environ["ANNALES_HOME"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403
from config.settings import ANNALES_HOME, DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that threads and workers can share it.
    DATABASES["default"]["TEST"] = {"NAME": str(ANNALES_HOME / "test.sqlite3")}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or each test client would scan the static files
del DISCORD_ORIGIN  # noqa: F821  # a test that posts must bring its own mock
