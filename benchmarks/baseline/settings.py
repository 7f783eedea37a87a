from config.settings import *  # noqa: F403
from config.settings import INSTALLED_APPS, MIDDLEWARE

INSTALLED_APPS = [*INSTALLED_APPS, "benchmarks.baseline"]
MIDDLEWARE = ["benchmarks.baseline.counting.count_queries", *MIDDLEWARE]
ROOT_URLCONF = "benchmarks.baseline.urls"
