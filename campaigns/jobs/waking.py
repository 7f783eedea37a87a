import logging

from celery import current_app
from django.conf import settings

from campaigns.jobs.thread import job_thread

logger = logging.getLogger(__name__)


def wake(campaign_id: int) -> None:
    """Have the campaign's due jobs run soon. If the message is lost, the next sweep finds them."""
    if not settings.REDIS_URL:
        job_thread.nudge()
        return
    try:
        current_app.send_task("campaigns.jobs.tasks.run_next_job", [campaign_id], retry=False, ignore_result=True)
    except Exception as error:
        logger.warning("Redis did not take a job, which is left to the sweep: %s", error)
