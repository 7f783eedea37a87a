"""A web process. What starts threads is set up here, since a thread started before a fork would not be in it."""

import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection

from campaigns.jobs.thread import start_scheduled_tasks

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

application = get_wsgi_application()

if connection.vendor == "postgresql":
    connection.settings_dict["OPTIONS"]["pool"] = settings.DATABASE_POOL
if not settings.REDIS_URL:
    start_scheduled_tasks()
