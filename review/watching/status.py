"""How watches are doing, for pages, the API and Health."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Prefetch, QuerySet

from review.assignments import reviewers
from review.models.watches import Notice, Watch
from review.watching import mailing

NOTICES_SHOWN = 10


def with_details() -> QuerySet[Watch]:
    notices = Prefetch("notices", Notice.objects.select_related("edition").order_by("-pk"))
    return Watch.objects.select_related("owner", "regulation", "found").prefetch_related(notices)


def as_json(watches: Sequence[Watch]) -> list[dict[str, Any]]:
    """The watches come from `with_details`."""
    staff = set(reviewers().values_list("pk", flat=True))
    return [_json(watch, email_state(watch, watch.owner_id in staff)) for watch in watches]


def email_state(watch: Watch, owner_can_review: bool) -> str:
    if not (watch.owner and owner_can_review):
        return "no_owner"
    if not mailing.is_set_up():
        return "not_set_up"
    return "ready" if watch.owner.email else "no_address"


def _json(watch: Watch, email: str) -> dict[str, Any]:
    return {
        "regulation": watch.regulation.slug,
        "language": watch.language,
        "source": watch.source,
        "owner": watch.owner.username if watch.owner else None,
        "interval_hours": watch.interval_hours,
        "checking": watch.is_checking,
        "checked_at": watch.checked_at,
        "next_check_at": watch.due_at,
        "outcome": watch.outcome or None,
        "edition": str(watch.found.uid) if watch.found else None,
        "problem": watch.problem,
        "failures": watch.failures,
        "awaited_version": watch.awaited_version or None,
        "email": email,
        "notices": [
            {
                "kind": notice.kind,
                "edition": str(notice.edition.uid) if notice.edition else None,
                "applies_from": notice.applies_from,
                "created_at": notice.created_at,
                "sent_at": notice.sent_at,
                "problem": notice.problem,
            }
            for notice in list(watch.notices.all())[:NOTICES_SHOWN]
        ],
    }
