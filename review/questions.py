"""Reads questions out in the public JSON shape. Consumers get the live revision and no other."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import OuterRef, Prefetch, QuerySet, Subquery
from django.db.models.functions import Coalesce

from generation.checks.findings import Concern, Severity, verdict
from generation.models import Evidence, QuestionDraft, Revision
from generation.question_json import draft_json, findings_json
from regulations.editions import apply_due_dates, find_regulation
from review.amendments.verdicts import open_effect, reasons_of
from review.approvals import approvals_behind
from review.models import Effect

Status = QuestionDraft.Status
ALL = "all"
_BATCH_SIZE = 500
_DETAILS = (
    "chunk__edition__regulation",
    "evidence__chunk__edition__regulation",
    "findings",
    "reviews",
    "effects",
)


@dataclass(frozen=True)
class Selection:
    # "accepted" is the bank. Any other status, or "all", selects by the latest revision.
    status: str = Status.ACCEPTED
    regulation: str | None = None
    language: str | None = None
    provision: str | None = None
    type: str | None = None
    difficulty: str | None = None
    focus: str | None = None

    @property
    def side(self) -> str:
        return "live" if self.status == Status.ACCEPTED else "latest"

    def questions(self) -> QuerySet[QuestionDraft]:
        apply_due_dates()
        wanted = {
            "provision__regulation": self.regulation and find_regulation(self.regulation),
            "language": self.language,
            "label__iexact": self.provision,
            f"{self.side}__type": self.type,
            f"{self.side}__difficulty": self.difficulty,
            f"{self.side}__focus": self.focus,
            "status": None if self.status in (Status.ACCEPTED, ALL) else self.status,
        }
        # The label in the question's own text: another language may have been renumbered already.
        quotes = Evidence.objects.filter(revision=OuterRef(self.side), role=Evidence.Role.QUOTE)
        anchored = Subquery(quotes.order_by("-pk").values("chunk__label")[:1])
        found = QuestionDraft.objects.alias(label=Coalesce(anchored, "provision__label")).filter(
            **{key: value for key, value in wanted.items() if value}
        )
        return with_details(found.exclude(**{self.side: None}).order_by("pk"), self.side)

    def to_json(self, question: QuestionDraft) -> dict[str, Any]:
        return question_json(question, getattr(question, self.side))

    def all_json(self) -> Iterator[dict[str, Any]]:
        return map(self.to_json, self.questions().iterator(_BATCH_SIZE))


def with_details(questions: QuerySet[QuestionDraft], side: str) -> QuerySet[QuestionDraft]:
    quotes = Evidence.objects.filter(role=Evidence.Role.QUOTE)
    return questions.select_related(side, "twin").prefetch_related(
        "enemies",
        Prefetch(f"{side}__evidence", quotes),
        *(f"{side}__{path}" for path in _DETAILS),
    )


def question_json(question: QuestionDraft, revision: Revision) -> dict[str, Any]:
    chunk = revision.anchor()
    status = Status.ACCEPTED if revision.pk == question.live_id else question.status
    data = {
        "id": str(question.uid),
        "revision": revision.number,
        "status": str(status),
        "language": question.language,
        "regulation": chunk.edition.regulation.slug,
        "edition": str(chunk.edition.uid),
        **draft_json(revision.draft(), chunk.parsed()),
        "edited": revision.author_id is not None,
        # Beside an accepted question, only those that a consumer can get.
        "enemies": sorted(
            str(enemy.uid)
            for enemy in question.enemies.all()
            if enemy.live_id or status != Status.ACCEPTED
        ),
    }
    if effect := open_effect(revision):
        data["findings"] = [*_as_findings(effect), *data["findings"]]
    if status == Status.DISCARDED:
        data["discard_reason"] = question.discard_reason
        data["duplicate_of"] = question.twin and str(question.twin.uid)
    if status == Status.ACCEPTED:
        approvals = approvals_behind(revision)
        review = approvals[-1]
        data |= {
            "accepted_at": review.created_at.isoformat(),
            "accepted_by": review.reviewer_name or None,
            "accepted_automatically": review.automatic,
            "accepted_in_bulk": any(each.batch for each in approvals),
            "approved_by": [each.reviewer_name for each in approvals if not each.automatic],
        }
    return data


def _as_findings(effect: Effect) -> list[dict[str, Any]]:
    message = " ".join(reason.message for reason in reasons_of(effect))
    severity = Severity.ERROR if effect.outcome == Effect.Outcome.OUTDATED else Severity.WARNING
    return findings_json([verdict(effect.outcome, Concern.KEY, message, severity=severity)])
