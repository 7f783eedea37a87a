"""With no Redis, the tasks run on a thread of the server, never inside a request."""

import logging
import threading

from django.conf import settings
from django.db import close_old_connections
from django.utils.module_loading import import_string

logger = logging.getLogger(__name__)


class JobThread:
    def __init__(self) -> None:
        self._nudged = threading.Event()

    def start(self) -> None:
        threading.Thread(target=self._run, name="jobs", daemon=True).start()

    def nudge(self) -> None:
        self._nudged.set()

    def _run(self) -> None:
        # The tasks that beat would send, so that both set-ups run the same ones.
        tasks = [import_string(str(planned["task"])) for planned in settings.CELERY_BEAT_SCHEDULE.values()]
        while True:
            self._nudged.clear()
            for task in tasks:
                try:
                    task()
                except Exception:
                    logger.exception("%s failed, and will be tried again", task.name)
                finally:
                    close_old_connections()
            self._nudged.wait(settings.SWEEP_SECONDS)


job_thread = JobThread()
