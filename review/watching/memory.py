"""Remembers the words of a text that staff have seen, so that no check brings it back."""

from django.db import transaction
from django.db.models import Q

from generation.models import QuestionDraft
from regulations import discarding
from regulations.comparison.provisions import OPERATIVE
from regulations.models import Chunk, Edition
from review.models import Source
from review.models.watches import SeenText
from review.watching import wording


def remember(regulation_id: int, digest: str) -> None:
    SeenText.objects.get_or_create(regulation_id=regulation_id, digest=digest)


def digests_of(regulation_id: int) -> set[str]:
    return set(SeenText.objects.filter(regulation=regulation_id).values_list("digest", flat=True))


def relied_on(edition: Edition) -> set[str]:
    """The labels of the front and back matter on which a question or an objective rests."""
    status = QuestionDraft.Status
    in_use = Q(live__isnull=False) | Q(status__in=(status.PENDING, status.OUTDATED))
    matter = Chunk.objects.filter(
        Q(provision__in=QuestionDraft.objects.filter(in_use).values("provision"))
        | Q(provision__in=Source.objects.values("provision")),
        edition__regulation=edition.regulation_id,
        edition__language=edition.language,
        edition__is_current=True,
    ).exclude(section_type__in=OPERATIVE)
    return set(matter.values_list("label", flat=True))


def discard(edition: Edition) -> None:
    """As `discarding.discard`, also for a text that was added by hand."""
    digest = wording.digest(wording.Stored.of(edition).chunks, relied_on(edition))
    with transaction.atomic():
        discarding.discard(edition)
        remember(edition.regulation_id, digest)
