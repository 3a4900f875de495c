"""Works out what importing a file would do. It stores nothing, and holds no lock."""

import hashlib
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from generation.audit.reading import MAX_QUESTION_CHARS
from generation.checks.similarity import embeddings
from generation.models import QuestionDraft
from generation.questions.types import question_from_json
from regulations.editions import closest_edition, current_edition
from regulations.ingest import printable_name
from regulations.models import Edition, Regulation
from review.edits import is_imported
from review.formats.incoming import Found
from review.formats.reading import read_file
from review.imports import checking, known, languages, repeats
from review.imports.known import Known
from review.imports.linking import Attempt, Way
from review.imports.plan import Cause, Entry, Passed, Plan
from review.imports.texts import Text

Status = QuestionDraft.Status
_MAX_LISTED, _MAX_LABEL_CHARS = 20, 2000
_WHERE = {
    Status.PENDING: "It is in the inbox already",
    Status.ACCEPTED: "It is in the bank already",
    Status.REJECTED: "It is here already, and was rejected",
    Status.DISCARDED: "It is among the discards already",
    Status.OUTDATED: "It is here already, and is outdated",
    Status.RETIRED: "It is here already, and was withdrawn",
}


def plan_import(
    data: bytes,
    name: str,
    regulation: Regulation | None = None,
    language: str | None = None,
    format: str | None = None,
    vectors: repeats.Vectors | None = None,
) -> Plan:
    """`language` is that of the questions for which the file states none."""
    name, language = printable_name(name), languages.chosen(language)
    reading = read_file(data, name, format)
    passed = [Passed.of(each, Cause.UNREADABLE, each.reason) for each in reading.skipped]
    questions, texts = list(map(_bounded, reading.found)), _Texts(regulation)
    codes = languages.of(questions, language, texts.first_language)
    entries, linked = [], set()
    for found, code, here in zip(questions, codes, known.find(questions), strict=True):
        if here is None:
            entries.append(_entry(found, code, texts))
        elif here.question.pk not in linked and (entry := _linking(found, here, texts)):
            entries.append(entry)
            linked.add(here.question.pk)
        else:
            passed.append(already_here(found, here, was_tried=regulation is not None))
    repeats.mark(entries, regulation, vectors or {})
    notes = [note for note in [entries and embeddings.status()] if note]
    digest = hashlib.sha256(data).hexdigest()
    return Plan(name, digest, reading.format, regulation, entries, passed, notes)


def already_here(found: Found, here: Known, *, was_tried: bool = False) -> Passed:
    """`was_tried` says that this import would have linked it if it could."""
    question = here.question
    reason = f"{_WHERE[Status.ACCEPTED if question.live_id else Status(question.status)]}."
    if was_tried and _awaits_link(question):
        reason += " It stays unlinked, since no provision clearly fits it."
    if here.is_same_wording:
        return Passed.of(found, Cause.PRESENT, reason, question)
    reason += (
        " The file has its id with other words or another key, which were not taken: edit the"
        " question here, or remove the id to import a new one."
    )
    return Passed.of(found, Cause.DIFFERENT, reason, question)


class _Texts:
    """The regulation's current text for each language, read once."""

    def __init__(self, regulation: Regulation | None) -> None:
        self._regulation = regulation
        self._by_language: dict[str, Text] = {}
        self.first_language = current_edition(regulation).language if regulation else "en"

    def closest(self, language: str) -> Text | None:
        if self._regulation is None:
            return None
        if language not in self._by_language:
            edition = closest_edition(self._regulation, language)
            text = self._by_language.get(edition.language) or Text(edition)
            self._by_language |= {language: text, edition.language: text}
        return self._by_language[language]

    def others(self, text: Text) -> Iterator[Text]:
        current = (self.closest(code) for code in self._languages if code != text.edition.language)
        return filter(None, current)

    @cached_property
    def _languages(self) -> list[str]:
        current = Edition.objects.filter(regulation=self._regulation, is_current=True)
        return list(current.values_list("language", flat=True))


def _bounded(found: Found) -> Found:
    """Reading limits the question itself, but not what the file says about it."""
    quotes = tuple(quote[:MAX_QUESTION_CHARS] for quote in found.quotes[:_MAX_LISTED])
    cut = ("Some of its quotes were left out or cut short.",) if quotes != found.quotes else ()
    return replace(
        found,
        name=found.name[:_MAX_LABEL_CHARS],
        id=found.id[:_MAX_LABEL_CHARS],
        citation=found.citation[:_MAX_LABEL_CHARS],
        category=tuple(step[:_MAX_LABEL_CHARS] for step in found.category[:_MAX_LISTED]),
        quotes=quotes,
        warnings=(*found.warnings, *cut),
    )


def _entry(found: Found, language: str, texts: _Texts) -> Entry:
    text = texts.closest(language)
    attempt = text.linker.link(found) if text else None
    if text and found.quotes and not _is_by_quotes(attempt):
        # An unofficial translation quotes the text of its original's language.
        tries = ((other, other.linker.link(found)) for other in texts.others(text))
        text, attempt = next((each for each in tries if _is_by_quotes(each[1])), (text, attempt))
    draft = checking.draft_of(found, language, attempt, text.edition.title if text else "")
    return Entry(found, language, draft, text, attempt.link if attempt else None)


def _is_by_quotes(attempt: Attempt | None) -> bool:
    return bool(attempt and attempt.link and attempt.link.way is Way.QUOTE)


def _awaits_link(question: QuestionDraft) -> bool:
    is_open = question.status in (Status.PENDING, Status.ACCEPTED) and not question.awaited_job_id
    return is_open and question.provision_id is None and is_imported(question)


def _linking(found: Found, here: Known, texts: _Texts) -> Entry | None:
    """For a question that came in unlinked: its latest wording, with the file's citation."""
    question = here.question
    if not _awaits_link(question) or not texts.closest(question.language):
        return None
    latest = question.latest_revision
    found = replace(
        found,
        question=question_from_json(latest.content),
        difficulty=latest.difficulty,
        focus=latest.focus,
        citation=found.citation or question.origin.citation,
        quotes=found.quotes or tuple(latest.quotes),
    )
    entry = _entry(found, question.language, texts)
    return replace(entry, existing=question) if entry.link else None
