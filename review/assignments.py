"""Who a question goes to."""

from review.models import InboxItem


def assignee_for(item: InboxItem, earlier: InboxItem | None) -> int | None:
    """It stays with whoever had it, unless it now needs someone else."""
    kept = earlier.assignee_id if earlier else None
    if item.reason == InboxItem.Reason.DISPUTED or kept == item.first_opinion_by_id:
        return None
    return kept
