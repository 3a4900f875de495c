from celery import shared_task

from review.watching import checking, sending
from review.watching.errands import CHECK_TASK, SEND_TASK


@shared_task(name=CHECK_TASK)
def check_watch(watch_id: int) -> None:
    checking.check(watch_id)


@shared_task(name=SEND_TASK)
def send_notice(notice_id: int) -> None:
    sending.send(notice_id)
