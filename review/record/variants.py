"""What the record adds for a translation: its original, what it renders, and who approved that."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Any

from generation.models import QuestionDraft, Rendering, Revision
from review.models import Effect, InheritedEffect, Review
from review.variants.amendments import as_effect

_APPROVING = (Review.Action.APPROVE, Review.Action.ACCEPT)
_SETTLING = (Review.Action.ACCEPT, Review.Action.REJECT, Review.Action.WITHDRAW)


class Variants:
    """For a batch of questions, in a fixed number of queries."""

    def __init__(self, questions: Mapping[int, QuestionDraft], revisions: Collection[int]) -> None:
        self._variants = defaultdict(list)
        rows = QuestionDraft.objects.filter(original__in=list(questions)).order_by("language")
        for original, uid, language in rows.values_list("original", "uid", "language"):
            self._variants[original].append({"id": str(uid), "language": language})
        self._renderings: dict[int, list[Rendering]] = defaultdict(list)
        self._reviews: dict[int, list[Review]] = defaultdict(list)
        self.inherited: dict[int, list[Effect]] = defaultdict(list)
        if any(question.original_id for question in questions.values()):
            self._load(list(revisions))

    def of_question(self, question: QuestionDraft) -> dict[str, Any]:
        if (original := question.original) is None:
            return {"variants": found} if (found := self._variants[question.pk]) else {}
        return {
            "variant_of": {
                "id": str(original.uid),
                "language": original.language,
                "revision_in_bank": original.live and original.live.number,
            }
        }

    def of_revision(self, revision: Revision, is_official: bool) -> dict[str, Any]:
        if not (renderings := self._renderings[revision.pk]):
            return {}
        return {
            "translation": "official" if is_official else "unofficial",
            "renders": [
                {
                    "at": each.created_at,
                    "revision": each.source.number,
                    "question": each.source.stem,
                    "approved_by": self._approvals(each),
                }
                for each in renderings
            ],
        }

    def _load(self, revisions: list[int]) -> None:
        renderings = Rendering.objects.filter(revision__in=revisions)
        for rendering in renderings.select_related("source"):
            self._renderings[rendering.revision_id].append(rendering)
        reviews = Review.objects.filter(revision__in=renderings.values("source"))
        for review in reviews.select_related("undone_by"):
            self._reviews[review.revision_id].append(review)
        heirs = InheritedEffect.objects.filter(revision__in=revisions)
        for heir in heirs.select_related("revision", "effect__event__edition"):
            self.inherited[heir.revision.question_id].append(as_effect(heir))

    def _approvals(self, rendering: Rendering) -> list[dict[str, Any]]:
        """Those that had put the original's wording in the bank by then."""
        found: list[Review] = []
        waiting: list[Review] = []
        for review in self._reviews[rendering.source_id]:
            undoing = getattr(review, "undone_by", None)
            was_undone = undoing is not None and undoing.created_at < rendering.created_at
            if was_undone or review.created_at > rendering.created_at:
                continue
            waiting += [review] if review.action in _APPROVING else []
            if review.action == Review.Action.ACCEPT:
                others = [each for each in waiting if each.reviewer_id != review.reviewer_id]
                found = [*others[-1:], review]
            if review.action in _SETTLING:
                waiting = []
        return [
            {"entry": each.pk, "by": each.reviewer_name or None, "at": each.created_at}
            for each in found
        ]
