"""Wordings that a person writes."""

from dataclasses import replace

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext

from generation.drafts import Draft
from generation.models import Evidence, Job, QuestionDraft, Rendering, Revision
from generation.revisions import append_revisions
from generation.runs import inputs
from regulations import passages
from regulations.context import Kind
from regulations.models import Chunk
from regulations.refusals import Conflict, Refused
from review import approvals, bank, inbox
from review.amendments import anchoring, follow_up
from review.amendments.verdicts import Outcome
from review.deciding import Seen, record, state_of, take, text_for
from review.edits import LOST_ON_IMPORT, Edit, checked, essential_problems, is_imported
from review.imports.citations import Cited
from review.models import InboxItem, Review
from review.quoting import Quote
from review.variants import following, standing
from review.variants.decisions import original_as_seen

Status = QuestionDraft.Status


class Unchanged(Refused):
    """The edit leaves the wording as it is."""


def unwritten(chunk: Chunk) -> QuestionDraft:
    """A question on the chunk, not stored and with no wording yet."""
    language = chunk.edition.language
    return QuestionDraft(provision_id=chunk.provision_id, language=language, text_language=language)


@transaction.atomic
def edit(seen: Seen, user: User, change: Edit, comment: str = "") -> Revision:
    """Adds a revision for review. An accepted one stays in use until this one is accepted."""
    question = take(seen)
    approvals.check_may_reword(question, user)
    earlier, chunk = question.latest_revision, text_for(question)
    # An edit reveals the opinions on the earlier wording, so that must not come back for a vote.
    state = None if approvals.opinions_on(earlier) else state_of(question)
    if chunk and seen.edition and seen.edition != str(chunk.edition.uid):
        raise Conflict(gettext("Since you opened it, the law has been amended."))
    source = _source_for(question, seen) if question.original_id else None
    draft, enemies = sound(question, change, chunk)
    if _says_the_same(earlier, draft, chunk):
        raise Unchanged(gettext("Nothing was changed."))
    question.status, question.discard_reason, question.twin = Status.PENDING, "", None
    revision = append_revisions(question, [draft], chunk, author=user)
    anchoring.inherit_dependencies(earlier, revision)
    if chunk and draft.evidence != earlier.draft().evidence:
        record_dependencies(revision, draft, chunk)
    send_for_review(revision, enemies, InboxItem.Reason.EDITED)
    record(revision, Review.Action.EDIT, user, comment, state)
    if source:
        Rendering.objects.create(revision=revision, source=source)
        following.settle(question.pk)
    return revision


@transaction.atomic
def write(chunk: Chunk, user: User, wording: Edit, comment: str = "") -> Revision:
    """A new question, for review. Sent twice, it is stored once."""
    question = unwritten(chunk)
    bank.lock()
    draft, enemies = sound(question, wording, chunk)
    own = QuestionDraft.objects.filter(
        provision=chunk.provision_id, latest__author=user, latest__stem=draft.question.stem
    )
    for other in own.exclude(status__in=[Status.REJECTED, Status.RETIRED]):
        if _says_the_same(other.latest_revision, draft, chunk):
            return other.latest_revision
    question.status = Status.PENDING
    question.save()
    revision = append_revisions(question, [draft], chunk, author=user)
    record_dependencies(revision, draft, chunk)
    send_for_review(revision, enemies, InboxItem.Reason.WRITTEN)
    record(revision, Review.Action.WRITE, user, comment)
    return revision


@transaction.atomic
def link(seen: Seen, user: User, chunk: Chunk, part: Cited | None = None) -> Revision:
    """Adds the same wording as a revision that rests on the provision, or on that part of it."""
    question = take(seen)
    approvals.check_may_reword(question, user)
    earlier, in_use = question.latest_revision, question.live and question.live.anchor_or_none()
    if not is_imported(question) or earlier.quotes_in():
        raise Refused(gettext("Its quotes already tie this question to a provision."))
    if in_use and in_use.provision_id != chunk.provision_id:
        # Amendments find a question by one provision, and would miss the wording in the bank.
        raise Refused(
            gettext("It is in the bank as a question on %(label)s. Withdraw it first.")
            % {"label": in_use.label}
        )
    start, end = (part.span.start, part.span.end) if part else (0, len(chunk.content))
    pinpoint = part.pinpoint if part else chunk.label
    if [(row.chunk, row.start, row.end) for row in earlier.grounds_in()] == [(chunk, start, end)]:
        raise Unchanged(gettext("It is already linked to %(pinpoint)s.") % {"pinpoint": pinpoint})
    state = None if approvals.opinions_on(earlier) else state_of(question)
    question.provision_id, question.text_language = chunk.provision_id, chunk.edition.language
    question.status, stored = Status.PENDING, earlier.draft()
    found = tuple(each for each in stored.quotes if Quote(each).span_in(chunk.parsed()))
    draft, enemies = checked(question, Edit(stored.question, stored.difficulty, found), chunk)
    losses = (each for each in stored.findings if each.check == LOST_ON_IMPORT)
    draft = replace(draft, findings=(*losses, *draft.findings))
    revision = append_revisions(question, [draft], chunk, author=user)
    if draft.evidence:
        record_dependencies(revision, draft, chunk)
    else:
        revision.evidence.create(chunk=chunk, start=start, end=end, role=Evidence.Role.CITED)
    send_for_review(revision, enemies, InboxItem.Reason.EDITED)
    record(revision, Review.Action.EDIT, user, f"Linked to {pinpoint}.", state)
    return revision


def sound(question: QuestionDraft, change: Edit, chunk: Chunk | None) -> tuple[Draft, list[int]]:
    draft, enemies = checked(question, change, chunk)
    if problems := essential_problems(draft):
        raise Refused(" ".join(problems))
    return draft, enemies


def _source_for(variant: QuestionDraft, seen: Seen) -> Revision:
    """An edit renders the original's new wording only if its author had that before them."""
    live = original_as_seen(variant, seen.original)
    return live if seen.original else standing.source_of(variant.latest_revision)


def _says_the_same(revision: Revision, draft: Draft, chunk: Chunk | None) -> bool:
    stored, parts = revision.draft(), ("question", "difficulty", "focus", "evidence")
    return chunk == revision.anchor_or_none() and all(
        getattr(stored, part) == getattr(draft, part) for part in parts
    )


def send_for_review(revision: Revision, enemies: list[int], reason: InboxItem.Reason) -> None:
    revision.question.enemies.add(*enemies)
    is_outdated = follow_up.catch_up(revision) == Outcome.OUTDATED
    inbox.put(revision, InboxItem.Reason.OUTDATED if is_outdated else reason)


def record_dependencies(revision: Revision, draft: Draft, chunk: Chunk) -> None:
    """The definitions and rules that a job on the same passages would have been given."""
    roles = {}
    for passage in passages.split(chunk.parsed()):
        if any(passage.holds(span.start) or passage.holds(span.end - 1) for span in draft.evidence):
            frozen = inputs.freeze(chunk.label, chunk.edition, passage, (), with_context=True)
            for source, start, end, kind in inputs.context_of(Job(chunk=chunk, input=frozen)):
                is_term = kind is Kind.DEFINITION
                roles[source, start, end] = (
                    Evidence.Role.DEFINITION if is_term else Evidence.Role.RULE
                )
    inherited = {(r.chunk_id, r.start, r.end) for r in revision.dependencies_in(chunk.edition_id)}
    Evidence.objects.bulk_create(
        Evidence(revision=revision, chunk=source, start=start, end=end, role=role)
        for (source, start, end), role in roles.items()
        if (source.pk, start, end) not in inherited
    )
