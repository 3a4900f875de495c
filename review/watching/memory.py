"""Remembers the words of a text that staff have seen, so that no check brings it back."""

from django.db import transaction

from regulations import discarding
from regulations.models import Edition
from review.models.watches import SeenText
from review.watching import wording


def remember(regulation_id: int, digest: str) -> None:
    SeenText.objects.get_or_create(regulation_id=regulation_id, digest=digest)


def digests_of(regulation_id: int) -> set[str]:
    return set(SeenText.objects.filter(regulation=regulation_id).values_list("digest", flat=True))


def discard(edition: Edition) -> None:
    """As `discarding.discard`, also for a text that was added by hand."""
    digest = wording.digest(wording.Stored.of(edition).chunks)
    with transaction.atomic():
        discarding.discard(edition)
        remember(edition.regulation_id, digest)
