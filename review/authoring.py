"""Wordings that a person writes."""

from dataclasses import dataclass, replace

from django.contrib.auth.models import User
from django.db import transaction

from generation.agents import judge
from generation.agents.critics import CRITICS
from generation.checks.code import check_draft
from generation.checks.findings import not_run
from generation.drafts import Difficulty, Draft
from generation.models import QuestionDraft, Revision
from generation.questions.base import Question
from generation.revisions import append_revisions
from regulations import passages
from regulations.refusals import Refused
from review import inbox
from review.amendments import anchoring, follow_up
from review.amendments.verdicts import Outcome
from review.deciding import Seen, record, state_of, take, text_for
from review.edited_twins import twin_check
from review.models import InboxItem, Review

Status = QuestionDraft.Status
# An edit that fails one of these is not a question at all. Other findings are left to the person.
_ESSENTIAL_CHECKS = {
    "evidence_located",
    "has_stem",
    "has_4_options",
    "has_correct_answer",
    "has_all_explanations",
    "repeated_options",
    "gaps_match_blanks",
    "bounds_make_sense",
    "arithmetic",
}


@dataclass(frozen=True)
class Edit:
    question: Question
    difficulty: Difficulty
    quotes: tuple[str, ...]


def essential_problems(draft: Draft) -> list[str]:
    return [f.message for f in draft.findings if f.failed and f.check in _ESSENTIAL_CHECKS]


@transaction.atomic
def edit(seen: Seen, user: User, change: Edit, comment: str = "") -> Revision:
    """Adds a revision for review. An accepted one stays in use until this one is accepted."""
    question = take(seen)
    state = state_of(question)
    before, chunk = question.latest_revision.draft(), text_for(question)
    draft = replace(
        before,
        question=change.question.with_ids_of(before.question),
        difficulty=change.difficulty,
        quotes=change.quotes,
        score=None,
        refinement_notes="",
        refiner_model="",
    )
    draft = check_draft(draft, passages.whole(chunk.parsed()), question.language)
    if problems := essential_problems(draft):
        raise Refused(" ".join(problems))
    is_same_text = chunk == question.latest_revision.anchor()
    same = (before.question, before.difficulty, before.evidence)
    if is_same_text and (draft.question, draft.difficulty, draft.evidence) == same:
        raise Refused("Nothing was changed.")
    unread = [
        not_run(role, "a person wrote this wording.", role) for role in (*CRITICS, judge.ROLE)
    ]
    draft = replace(draft, findings=(*draft.findings, twin_check(question, draft, chunk), *unread))
    question.status, question.discard_reason, question.twin = Status.PENDING, "", None
    earlier = question.latest_revision
    revision = append_revisions(question, [draft], chunk, author=user)
    anchoring.inherit_dependencies(earlier, revision)
    is_outdated = follow_up.catch_up(revision) == Outcome.OUTDATED
    inbox.put(revision, InboxItem.Reason.OUTDATED if is_outdated else InboxItem.Reason.EDITED)
    record(revision, Review.Action.EDIT, user, comment, state)
    return revision
