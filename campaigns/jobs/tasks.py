"""The Celery tasks. None carries any state, so a lost or repeated message does no harm."""

from celery import Task, shared_task
from django.conf import settings

from campaigns.jobs.running import next_job, run_job
from campaigns.models import Job


@shared_task
def run_next_job(campaign_id: int) -> None:
    """A campaign's jobs run in order: each task hands over to the next."""
    if job := next_job(campaign_id):
        _send(progress_characters if job.kind == Job.Kind.PROGRESSION else age_characters, job.pk)


@shared_task
def progress_characters(job_id: int) -> None:
    """End-of-adventure progression."""
    _run(job_id)


@shared_task
def age_characters(job_id: int) -> None:
    """Age-class transitions, and whatever else a system does as its characters grow old."""
    _run(job_id)


@shared_task
def sweep() -> None:
    """Pick up the jobs whose message, or whose worker, was lost."""
    for campaign_id in set(Job.objects.filter(state__in=Job.DUE).values_list("campaign", flat=True)):
        _send(run_next_job, campaign_id)


def _run(job_id: int) -> None:
    for job in Job.objects.filter(pk=job_id).select_related("campaign"):
        run_job(job)
        _send(run_next_job, job.campaign_id)


def _send(task: "Task[[int], None]", argument: int) -> None:
    if settings.REDIS_URL:
        task.delay(argument)
    else:
        task(argument)
