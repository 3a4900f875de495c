"""Reads everything on record about some questions, in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import TypeVar

from django.contrib.auth.models import User
from django.db.models import F

from generation.models import Evidence, QuestionDraft, Revision
from review.models import BankChange, Effect, OwnAnswer, Review
from review.record.calls import calls_by_revision
from review.record.checks import checks_by_revision
from review.record.sources import Sources
from review.record.variants import Variants

Row = TypeVar("Row")


class Rows:
    """Each list is in the order of writing. People may go on deciding while these are read."""

    def __init__(self, ids: Sequence[int], viewer: User, sources: Sources) -> None:
        questions = QuestionDraft.objects.select_related(
            "provision__regulation", "twin", "original__live", "origin__source__regulation"
        )
        self.questions = questions.in_bulk(ids)
        in_order = Revision.objects.filter(question__in=ids).annotate(run=F("job__run__uid"))
        revisions = {revision.pk: revision for revision in in_order}
        self.revisions = _grouped(revisions.values(), attrgetter("question_id"))

        def of_question(row: Review | OwnAnswer | Effect | BankChange) -> int:
            return revisions[row.revision_id].question_id

        own = {"revision__in": list(revisions)}
        self.reviews = _grouped(Review.objects.filter(**own), of_question)
        visible = Review.objects.visible_to(viewer).filter(**own)
        self.visible = set(visible.values_list("pk", flat=True))
        self.answers = _grouped(OwnAnswer.objects.filter(**own).order_by("pk"), of_question)
        moves = BankChange.objects.filter(**own).exclude(kind=BankChange.Kind.UPDATED)
        self.bank_changes = _grouped(moves, of_question)
        effects = list(Effect.objects.filter(**own).select_related("event"))
        self.effects = _grouped(effects, of_question)
        self.variants = Variants(self.questions, revisions)
        effects += [each for found in self.variants.inherited.values() for each in found]

        evidence = Evidence.objects.filter(**own)
        fields = ("revision_id", "chunk_id", "start", "end", "role")
        spans = list(evidence.values_list(*fields, named=True))
        self.evidence = _grouped(spans, attrgetter("revision_id"))
        jobs = {revision.job_id for revision in revisions.values() if revision.job_id}
        self.calls = calls_by_revision(jobs)
        self.checks = checks_by_revision(list(revisions))
        sources.load(
            [row.chunk_id for row in (*spans, *revisions.values()) if row.chunk_id],
            [pk for effect in effects for pk in (effect.basis_id, effect.event.edition_id)],
        )


def _grouped(rows: Iterable[Row], key: Callable[[Row], int]) -> dict[int, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return groups
