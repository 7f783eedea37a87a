"""Settings, URLs, and the entry points: command line, WSGI and Celery."""

from config.celery import app as celery_app

__all__ = ["celery_app"]
