"""Writes the rows of many questions at once, as `append_revisions` and `inbox.put` do for one."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict

from django.db.models import Count, OuterRef, Subquery
from django.utils import timezone

from generation.models import Fingerprint, QuestionDraft, Revision
from generation.revisions import add_evidence, add_findings
from review import bank, inbox, tags
from review.assignments import Case, Rulebook
from review.imports.plan import Entry
from review.models import Import, InboxItem, Origin, Review, Tag

# Bounds the memory and the size of each statement.
_AT_ONCE = 500
_Pairs = Sequence[tuple[Entry, QuestionDraft]]


def add(entries: Mapping[int, Entry], record: Import) -> None:
    """`entries` are by their places in the plan. The caller holds the bank's lock."""
    questions = {place: _question(entry) for place, entry in entries.items()}
    pairs = [(entries[place], question) for place, question in questions.items()]
    book = Rulebook()
    for start in range(0, len(pairs), _AT_ONCE):
        some = pairs[start : start + _AT_ONCE]
        _add_questions(some, record)
        revisions = _add_revisions(some, record)
        _put_in_inbox(some, revisions, _add_tags(some), book)
    _add_enemies(entries, questions)


def _question(entry: Entry) -> QuestionDraft:
    question, chunk = entry.existing or QuestionDraft(language=entry.language), entry.chunk
    question.status = QuestionDraft.Status.PENDING
    question.provision_id = chunk.provision_id if chunk else None
    question.text_language = entry.text.edition.language if entry.text and chunk else entry.language
    return question


def _add_questions(pairs: _Pairs, record: Import) -> None:
    new = [(entry.found, question) for entry, question in pairs if not entry.existing]
    QuestionDraft.objects.bulk_create(question for _, question in new)
    Origin.objects.bulk_create(
        Origin(
            question=question,
            source=record,
            place=found.place,
            name=found.name,
            file_id=found.id,
            citation=found.citation,
            category=list(found.category),
        )
        for found, question in new
    )
    existing = [question for entry, question in pairs if entry.existing]
    QuestionDraft.objects.bulk_update(existing, ["status", "provision", "text_language"])
    inbox.open_items().filter(question__in=existing).update(closed_at=timezone.now())


def _add_revisions(pairs: _Pairs, record: Import) -> list[Revision]:
    questions = QuestionDraft.objects.filter(pk__in=[question.pk for _, question in pairs])
    counts = dict(questions.annotate(count=Count("revisions")).values_list("pk", "count"))
    revisions = Revision.objects.bulk_create(
        Revision(
            question=question,
            number=counts[question.pk] + 1,
            chunk=entry.chunk,
            type=entry.draft.question.type,
            stem=entry.draft.question.stem,
            content=entry.draft.question.to_json(),
            quotes=list(entry.draft.quotes),
            difficulty=entry.draft.difficulty.value,
            focus=entry.draft.focus,
            generator=entry.draft.generator,
            author=record.user,
        )
        for entry, question in pairs
    )
    newest = Revision.objects.filter(question=OuterRef("pk")).order_by("-number")
    questions.update(latest=Subquery(newest.values("pk")[:1]))
    _add_details([(entry, each) for (entry, _), each in zip(pairs, revisions, strict=True)], record)
    return revisions


def _add_details(pairs: Sequence[tuple[Entry, Revision]], record: Import) -> None:
    add_evidence((revision, *span) for entry, revision in pairs for span in entry.evidence)
    add_findings((revision, entry.draft) for entry, revision in pairs)
    Fingerprint.objects.bulk_create(
        Fingerprint(question_id=revision.question_id, gist=asdict(entry.gist), vector=entry.vector)
        for entry, revision in pairs
    )
    Review.objects.bulk_create(
        Review(
            revision=revision,
            action=Review.Action.EDIT,
            reviewer=record.user,
            reviewer_name=record.user_name,
            comment=f"Linked to {entry.link.pinpoint} by importing {record.file_name}.",
        )
        for entry, revision in pairs
        if entry.existing and entry.link and record.user
    )


def _add_tags(pairs: _Pairs) -> dict[int, set[int]]:
    """Returns each question's tags."""
    known = {tag.name.casefold(): tag for tag in Tag.objects.all()}
    rows = []
    for entry, question in pairs:
        names = (" ".join(name.replace(",", " ").split()) for name in entry.found.tags)
        fitting = [name for name in names if 0 < len(name) <= tags.MAX_LENGTH]
        for name in [] if entry.existing else fitting[: tags.MAX_AT_ONCE]:
            if name.casefold() not in known:
                known[name.casefold()] = Tag.objects.create(name=name)
            rows.append(tags.Tagging(tag=known[name.casefold()], questiondraft=question))
    tags.Tagging.objects.bulk_create(rows, ignore_conflicts=True)
    tagged = tags.Tagging.objects.filter(questiondraft__in=[question for _, question in pairs])
    by_question = defaultdict(set)
    for question_id, tag_id in tagged.values_list("questiondraft", "tag"):
        by_question[question_id].add(tag_id)
    return by_question


def _put_in_inbox(
    pairs: _Pairs, revisions: list[Revision], tagged: dict[int, set[int]], book: Rulebook
) -> None:
    items, reason = [], InboxItem.Reason.IMPORTED
    for (entry, question), revision in zip(pairs, revisions, strict=True):
        regulation = entry.text.edition.regulation_id if entry.text and entry.link else None
        provision, own_tags = question.provision_id, tagged.get(question.pk, ())
        case = Case(question.pk, regulation, provision, question.language, reason, None, own_tags)
        items.append(
            InboxItem(
                question=question,
                revision=revision,
                provision_id=provision,
                reason=reason,
                flagged=any(each.is_issue or each.doubts_the_key for each in entry.draft.findings),
                assignee_id=book.choose(case),
            )
        )
    InboxItem.objects.bulk_create(items)


def _add_enemies(entries: Mapping[int, Entry], questions: Mapping[int, QuestionDraft]) -> None:
    pairs = set()
    for place, entry in entries.items():
        planned = [questions[each].pk for each in entry.planned_enemies if each in questions]
        for other in [*entry.stored_enemies, *planned]:
            pairs |= {(questions[place].pk, other), (other, questions[place].pk)}
    enmity = QuestionDraft.enemies.through
    enmity.objects.bulk_create(
        (enmity(from_questiondraft_id=one, to_questiondraft_id=other) for one, other in pairs),
        ignore_conflicts=True,
        batch_size=_AT_ONCE,
    )
    # These rows send no signal, and a question that is being linked may be in the bank.
    in_bank = {question.pk for question in questions.values() if question.live_id}
    touched = {pk for pair in pairs if pair[0] in in_bank for pk in pair}
    bank.note_updated(QuestionDraft.objects.filter(pk__in=touched))
