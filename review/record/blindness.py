"""Which decisions a reader of the record may see."""

from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, Q, QuerySet

from review import inbox
from review.models import Review

_VERDICTS = (Review.Action.ACCEPT, Review.Action.REJECT)


def readable_by(viewer: User) -> QuerySet[Review]:
    """All but those that would tell them an opinion on a wording that waits for a blind one."""
    own_revision = {"revision": OuterRef("revision")}
    later = Review.objects.standing().filter(**own_revision, pk__gt=OuterRef("pk"))
    # An amendment can send a wording back to the inbox. What approved it before is no secret.
    is_settled = Exists(later.filter(action__in=_VERDICTS))
    # A second verdict that was undone would show which way the first opinion went.
    was_undone = Q(action__in=_VERDICTS, undone_by__isnull=False) | Q(undoes__action__in=_VERDICTS)
    waits = Exists(inbox.open_items().filter(**own_revision, first_opinion_by__isnull=False))
    visible = Review.objects.visible_to(viewer).filter(Q(reviewer=viewer) | ~(was_undone & waits))
    return visible | Review.objects.filter(is_settled)
