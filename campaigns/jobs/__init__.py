"""Progression and ageing. A job is a row; Celery, or a thread of the server, only wakes it."""
