"""A web process. What starts threads is set up here, since a thread started before a fork would not be in it."""

import gc
import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.urls import reverse

from campaigns.jobs.thread import start_scheduled_tasks

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

application = get_wsgi_application()

# Load every view, then keep the collector off all that code: going through it stops the process for 0.1 s.
reverse("home")
gc.freeze()

if connection.vendor == "postgresql":
    connection.settings_dict["OPTIONS"]["pool"] = settings.DATABASE_POOL
if not settings.REDIS_URL:
    start_scheduled_tasks()
