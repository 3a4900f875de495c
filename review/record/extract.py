"""The part of the record that someone asked for, and its cover."""

from collections.abc import Iterator, Mapping
from importlib import metadata
from typing import Any, Self

from django.contrib.auth.models import User
from django.db.models import Count, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext

from generation.models import Evidence, QuestionDraft, Revision
from regulations.editions import find_regulation
from regulations.models import Regulation
from regulations.refusals import NotFound, Refused
from review.filtering import QuestionFilter
from review.models import Effect, Review
from review.people import name_on_record
from review.record import building
from review.record.sources import Sources
from review.stored_names import as_label

# No account has this id, so every opinion that is still blind is someone else's.
NOBODY = User(pk=0)


class Extract:
    def __init__(
        self, questions: QuerySet[QuestionDraft], selection: Mapping[str, Any], viewer: User
    ) -> None:
        """`selection` says how the questions were chosen."""
        self.made_at = timezone.now()
        self.ids = list(questions.values_list("pk", flat=True))
        self.questions, self.selection, self.viewer = questions.order_by(), selection, viewer

    @classmethod
    def of_question(cls, question: QuestionDraft, viewer: User) -> Self:
        return cls(QuestionDraft.objects.filter(pk=question.pk), {"question": question.uid}, viewer)

    @classmethod
    def of_selection(cls, wanted: QuestionFilter) -> Self:
        """By regulation, and then in the law's order. An empty record would prove nothing."""
        for name, errors in wanted.errors.items():
            raise Refused(f"{as_label(name)}: {errors[0]}")
        if slug := wanted.chosen.get("regulation"):
            find_regulation(slug)
        by_regulation = ("provision__regulation__title", "provision__regulation_id")
        questions = wanted.questions().order_by(*by_regulation, "provision_id", "pk")
        selection = {name: value for name, value in wanted.chosen.items() if name != "order"}
        extract = cls(questions, selection, wanted.user)
        if not extract.ids:
            raise NotFound(gettext("No question matches, so there is no record to give."))
        return extract

    @property
    def file_stem(self) -> str:
        subject = self.selection.get("question") or self.selection.get("regulation") or "bank"
        return f"record-{subject}-{self.made_at:%Y-%m-%d}"

    def records(self, language: str | None = None) -> Iterator[building.Record]:
        return building.records(self.ids, self.viewer, language)

    def stamp(self) -> dict[str, Any]:
        return {
            "made_at": self.made_at,
            "made_by": None if self.viewer is NOBODY else name_on_record(self.viewer),
            "quizsite_version": metadata.version("quizsite"),
        }

    def cover(self) -> dict[str, Any]:
        sources, editions = Sources(), self._edition_ids()
        sources.load([], editions)
        regulations = Regulation.objects.filter(editions__in=editions).distinct().order_by("title")
        return {
            **self.stamp(),
            "selection": {name: str(value) for name, value in self.selection.items()},
            "counts": self._counts(),
            "regulations": [
                {"slug": each.slug, "title": each.title, "approval_rules": sources.rules(each.pk)}
                for each in regulations
            ],
            "editions": [sources.edition(pk) for pk in sorted(editions)],
        }

    def _edition_ids(self) -> set[int]:
        own = {"revision__question__in": self.questions}
        cited: list[QuerySet[Any, Any]] = [
            Revision.objects.filter(question__in=self.questions).values_list("chunk__edition"),
            Evidence.objects.filter(**own).values_list("chunk__edition"),
            Effect.objects.filter(**own).values_list("basis", "event__edition"),
        ]
        return {pk for rows in cited for row in rows.order_by().distinct() for pk in row if pk}

    def _counts(self) -> dict[str, Any]:
        reviews = Review.objects.visible_to(self.viewer)
        by_status = self.questions.values_list("status").annotate(Count("pk")).order_by("status")
        return {
            "questions": len(self.ids),
            "in_bank": self.questions.exclude(live=None).count(),
            "by_status": dict(by_status),
            "revisions": Revision.objects.filter(question__in=self.questions).count(),
            **reviews.filter(revision__question__in=self.questions).aggregate(
                decisions=Count("pk"),
                bulk_decisions=Count("batch"),
                automatic_decisions=Count("pk", filter=Q(automatic=True)),
                undone_decisions=Count("undoes"),
            ),
        }
