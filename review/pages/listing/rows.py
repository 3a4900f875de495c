"""What a list shows of each question, in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import F, Prefetch, QuerySet
from django.utils.translation import gettext

from generation import gate
from generation.checks.findings import Outcome
from generation.models import Finding, QuestionDraft
from review import inbox
from review.deciding import Seen
from review.models import InboxItem, Tag
from review.words import flaw_in_words

_USUAL_REASONS = (InboxItem.Reason.NEW, InboxItem.Reason.OUTDATED)


@dataclass(frozen=True)
class Row:
    question: QuestionDraft
    item: InboxItem | None
    tags: list[str]
    # The names of what failed, most serious first.
    flaws: list[str]
    is_flagged: bool

    @property
    def token(self) -> str:
        question = self.question
        return token_of(Seen(question.pk, question.latest_revision.number, question.status))

    @property
    def remark(self) -> str:
        """What its status does not say. It never tells what a first reviewer thought."""
        question, item = self.question, self.item
        if question.awaited_job_id:
            return (
                gettext("Being translated again")
                if question.original_id
                else gettext("Being improved")
            )
        if item and item.first_opinion_by_id:
            return gettext("Needs a second reviewer")
        if question.live_id and question.live_id != question.latest_id:
            return gettext("An earlier revision is in use")
        return item.get_reason_display() if item and item.reason not in _USUAL_REASONS else ""


def token_of(seen: Seen) -> str:
    return f"{seen.question_id}:{seen.revision}:{seen.status}"


def with_wording(questions: QuerySet[QuestionDraft]) -> QuerySet[QuestionDraft]:
    return questions.select_related("latest", "provision").defer("latest__content")


def rows_of(ids: Sequence[int]) -> list[Row]:
    """In the order given."""
    failed = Finding.objects.filter(outcome=Outcome.FAILED)
    questions = (
        with_wording(QuestionDraft.objects.annotate(law=F("provision__regulation__slug")))
        .prefetch_related(Prefetch("latest__findings", failed, to_attr="failed"))
        .in_bulk(ids)
    )
    waiting = inbox.open_items().filter(question__in=ids).select_related("assignee")
    items, tags = {item.question_id: item for item in waiting}, defaultdict(list)
    for pk, name in Tag.objects.filter(questions__in=ids).values_list("questions", "name"):
        tags[pk].append(name)
    return [_row(questions[pk], items.get(pk), tags[pk]) for pk in ids if pk in questions]


def _row(question: QuestionDraft, item: InboxItem | None, tags: list[str]) -> Row:
    findings = gate.ranked(each.plain() for each in vars(question.latest_revision)["failed"])
    flaws = list(dict.fromkeys(flaw_in_words(each.flaw) for each in findings))
    is_flagged = any(each.is_issue or each.doubts_the_key for each in findings)
    return Row(question, item, tags, flaws, is_flagged)
