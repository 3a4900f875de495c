"""Wakes a worker for an upload, and takes up those that are stranded."""

import logging
from datetime import timedelta

from celery import current_app
from django.conf import settings
from django.db.models import Q

from regulations import database_clock
from regulations.models import Upload

READ_TASK = "generation.read_upload"
MAX_ATTEMPTS = 3
# Each waits twice as long as the last, since a message may only be waiting behind a long run.
MAX_SENDS = 10

logger = logging.getLogger(__name__)


def lease_duration() -> timedelta:
    return timedelta(seconds=settings.LEASE_SECONDS)


def send(upload_id: int) -> bool:
    """False if the broker cannot be reached."""
    queued = Upload.objects.filter(pk=upload_id, status=Upload.Status.QUEUED)
    sends = queued.values_list("sends", flat=True).first() or 0
    # A new upload is due whatever the time, which a web server's clock has given it.
    due = queued.filter(Q(sends=0) | Q(overdue_at__lte=database_clock.now()))
    wait = lease_duration() * 2**sends
    if not due.update(sends=sends + 1, overdue_at=database_clock.after(wait)):
        return True
    try:
        current_app.send_task(READ_TASK, [upload_id], retry=False)
    except Exception as error:  # Each transport has errors of its own.
        logger.warning("The broker cannot be reached; the upload waits for it. (%s)", error)
        queued.update(sends=sends, overdue_at=database_clock.after(lease_duration()))
        return False
    return True


def sweep() -> None:
    overdue = Upload.objects.filter(status__in=Upload.OPEN, overdue_at__lte=database_clock.now())
    if not overdue.exists():
        return
    # The database may have been away, so a worker that is alive gets time to say so.
    overdue.filter(status=Upload.Status.READING, in_grace=False).update(
        in_grace=True, overdue_at=database_clock.after(lease_duration() / 2)
    )
    abandoned = overdue.filter(status=Upload.Status.READING, in_grace=True)
    abandoned.filter(attempts__gte=MAX_ATTEMPTS).update(
        status=Upload.Status.FAILED,
        lease_token=None,
        message=f"The worker stopped {MAX_ATTEMPTS} times while reading it.",
    )
    abandoned.update(status=Upload.Status.QUEUED, lease_token=None, message="", sends=0)
    overdue.filter(status=Upload.Status.QUEUED, sends__gte=MAX_SENDS).update(
        status=Upload.Status.FAILED,
        message=f"No worker took it, though it was sent {MAX_SENDS} times.",
    )
    for upload_id in list(overdue.values_list("pk", flat=True)):
        if not send(upload_id):
            return
