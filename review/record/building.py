"""Builds the one description of a question that the page and every file are made from."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.contrib.auth.models import User
from django.utils import translation

from generation.models import QuestionDraft
from review.edits import is_imported
from review.models import BankChange, Review
from review.record import events
from review.record.revisions import revisions_json
from review.record.rows import Rows
from review.record.sources import Sources

Record = dict[str, Any]

BATCH_SIZE = 200


def records(ids: Sequence[int], viewer: User, language: str | None = None) -> Iterator[Record]:
    """In English unless a language is named, since files and releases keep them as data."""
    sources = Sources()
    for start in range(0, len(ids), BATCH_SIZE):
        batch = ids[start : start + BATCH_SIZE]
        rows = Rows(batch, viewer, sources)
        for pk in batch:
            with translation.override(language):
                record = _record(rows.questions[pk], rows, sources)
            yield record


def _record(question: QuestionDraft, rows: Rows, sources: Sources) -> Record:
    revisions = {revision.pk: revision for revision in rows.revisions[question.pk]}
    provision, effects = question.provision, rows.effects[question.pk]
    imported_for = question.origin.source.regulation if is_imported(question) else None
    regulation = provision.regulation if provision else imported_for
    # One approval is enough for a variant, whatever its regulation's rule.
    rules = sources.rules(regulation.pk if regulation and not question.original_id else None)
    inherited = rows.variants.inherited[question.pk]
    reviews = rows.reviews[question.pk]
    decisions = events.decisions(reviews, rows.answers[question.pk], effects, revisions, rules)
    visible = [decision for decision in decisions if decision["entry"] in rows.visible]
    withheld = [review for review in reviews if review.pk not in rows.visible]
    # A spell in the bank, since undone, would give those away.
    changes = [
        change
        for change in rows.bank_changes[question.pk]
        if not any(_follows(change, review) for review in withheld)
    ]
    cited = [row for pk, revision in revisions.items() for row in (revision, *rows.evidence[pk])]
    editions = {sources.texts[row.chunk_id].edition_id for row in cited if row.chunk_id}
    editions |= {pk for e in (*effects, *inherited) for pk in (e.basis_id, e.event.edition_id)}
    numbers: dict[int | None, int] = {pk: revision.number for pk, revision in revisions.items()}
    return {
        "id": str(question.uid),
        "status": question.status,
        "latest_revision": numbers[question.latest_id],
        "revision_in_bank": numbers.get(question.live_id),
        "regulation": regulation and regulation.slug,
        "regulation_title": regulation and regulation.title,
        "provision": provision and provision.label,
        "language": question.language,
        **rows.variants.of_question(question),
        "discard_reason": question.discard_reason,
        "duplicate_of": question.twin and str(question.twin.uid),
        "editions": [sources.edition(pk) for pk in sorted(editions)],
        "approval_rules": rules,
        "revisions": list(revisions_json(question, rows, sources)),
        "decisions": visible,
        "blind_opinion_withheld": bool(withheld),
        "amendments": [
            *events.amendments(effects, revisions, sources),
            *(
                each | {"through_original": True}
                for each in events.amendments(inherited, revisions, sources)
            ),
        ],
        "bank_periods": events.bank_periods(changes, revisions),
    }


def _follows(change: BankChange, review: Review) -> bool:
    is_entry = change.kind != BankChange.Kind.WITHDRAWN
    is_same = change.revision_id == review.revision_id
    return is_entry and is_same and change.created_at > review.created_at
