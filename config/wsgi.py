import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

application = get_wsgi_application()

if not settings.REDIS_URL:
    # Here, because a thread started before the server forks its workers would not be in them.
    from campaigns.jobs.thread import job_thread

    job_thread.start()
