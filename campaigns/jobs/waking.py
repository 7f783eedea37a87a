"""Having a job run soon. A request never waits for Redis: if the message is lost, the next sweep finds the job."""

import logging
import threading

from django.conf import settings

from campaigns.jobs.thread import nudge
from config.celery import app

logger = logging.getLogger(__name__)


class Messenger:
    """Sends the messages from a thread, which lives only while there are some."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._campaigns: set[int] = set()
        self._thread: threading.Thread | None = None

    def post(self, campaign_id: int) -> None:
        with self._lock:
            self._campaigns.add(campaign_id)
            if not (self._thread and self._thread.is_alive()):
                self._thread = threading.Thread(target=self._send_all, name="waking", daemon=True)
                self._thread.start()

    def _send_all(self) -> None:
        while batch := self._take():
            try:
                for campaign_id in batch:
                    app.send_task("campaigns.jobs.tasks.run_next_job", [campaign_id], retry=False, ignore_result=True)
            except Exception as error:
                logger.warning("Redis did not take a job, which is left to the sweep: %s", error)

    def _take(self) -> set[int]:
        with self._lock:
            batch, self._campaigns = self._campaigns, set()
            if not batch:
                self._thread = None
            return batch


_messenger = Messenger()


def wake(campaign_id: int) -> None:
    if settings.REDIS_URL:
        _messenger.post(campaign_id)
    else:
        nudge("sweep")
