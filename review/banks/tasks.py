from celery import shared_task

from review.banks import proposal_worker
from review.banks.proposing import PROPOSE_TASK


@shared_task(name=PROPOSE_TASK)
def propose(proposal_id: int) -> None:
    proposal_worker.consult(proposal_id)
