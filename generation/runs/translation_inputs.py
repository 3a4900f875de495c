"""A translation job's frozen input: the original's law, and the same place in the other text."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from generation.checks.translation import uses_term
from generation.drafts import Span
from generation.models import Evidence, Job, Revision
from generation.questions import wording
from generation.questions.types import question_from_json
from generation.runs import inputs
from generation.translation_task import Law, Place, TranslationTask
from regulations import passages
from regulations.alignment import Alignment
from regulations.chunks import ParsedChunk
from regulations.context import Excerpt, Kind
from regulations.language import name_of
from regulations.models import Chunk, Edition
from regulations.passages import Passage

Role = Evidence.Role
# A chunk's id, a span of it, and what the span is to the question.
Row = tuple[int, int, int, str]
_ChunkSpan = tuple[Chunk, int, int, str]

_MAX_CONTEXT_CHARS = 12_000


def plan(source: Revision, language: str, aligned: Alignment | None) -> Job:
    """`aligned` sets the original's text beside the current one in that language, if any."""
    chunk, grounds = source.anchor_or_none(), source.grounds_in()
    frozen: dict[str, Any] = {
        "label": f"{chunk.label if chunk else 'A question'} into {name_of(language)}",
        "original": source.question_id,
        "source": source.pk,
        "language": language,
        "source_law": None,
        "official_law": None,
        "terms": [],
        "caution": "This translation is unofficial. The original names no law.",
    }
    job = Job(kind=Job.Kind.TRANSLATE, chunk=chunk, input=frozen)
    if chunk is None:
        return job
    spans = sorted({(row.start, row.end, row.role) for row in grounds})
    rows = source.dependencies_in(chunk.edition_id)
    context = [(row.chunk_id, row.start, row.end, row.role) for row in rows]
    law = frozen["source_law"] = _law(chunk, spans, context)
    frozen["caution"] = (
        f"This translation is unofficial. No {name_of(language)} text of the law is loaded."
    )
    if aligned is None:
        return job
    if aligned.theirs == chunk.edition:
        # The original was written in another language than its law.
        frozen |= {"official_law": law, "caution": ""}
        return job
    if source.question.language == chunk.edition.language:
        frozen["terms"] = _terms(source, Passage(chunk.parsed(), law["lines"]), aligned)
    whole = chunk, 0, len(chunk.content), Role.CITED
    asked = [(chunk, *span) for span in spans] or [whole]
    if why := next(filter(None, (aligned.why_not(*span[:3]) for span in asked)), ""):
        frozen["caution"] = f"This translation is unofficial. {why}"
        return job
    job.chunk, relied_on = (
        aligned.their_chunks[chunk.provision_id],
        _spans_of(law["context"], aligned),
    )
    # One by one, since two quotes from one line have the same place.
    places = [row[1:] for span in asked[: len(spans)] for row in _moved([span], aligned)]
    frozen["official_law"] = _law(job.chunk, places, _moved(relied_on, aligned))
    frozen["caution"] = _caution([whole, *relied_on], aligned)
    return job


def task_of(job: Job) -> TranslationTask:
    frozen = job.input
    source = Revision.objects.select_related("question").get(pk=frozen["source"])
    previous = Revision.objects.filter(pk=frozen["replaces"] or 0).first()
    official = _thawed(frozen["official_law"])
    places = (
        _place(official.passage.chunk, s) for s in _quotes(frozen["official_law"]) if official
    )
    return TranslationTask(
        # Its evidence may since have moved to a later edition.
        original=replace(source.draft(), evidence=_quotes(frozen["source_law"]), findings=()),
        source_language=source.question.language,
        language=frozen["language"],
        source=_thawed(frozen["source_law"]),
        official=official,
        places=tuple(places),
        caution=frozen["caution"],
        terms=tuple(map(tuple, frozen["terms"])),
        feedback=frozen["feedback"],
        previous=question_from_json(previous.content) if previous else None,
        house_instructions=job.run.config["brief"]["instructions"],
    )


def _law(chunk: Chunk, spans: Sequence[tuple[int, int, str]], context: list[Row]) -> dict[str, Any]:
    parsed = chunk.parsed()
    held = {n for start, end, _ in spans for n in _place(parsed, Span(start, end)).lines}
    parts = passages.split(parsed) if parsed.units else []
    near = [part for part in parts if any(part.holds(start) for start, _, _ in spans)] or parts[:1]
    lines = {line for part in near for line in part.lines}
    if sum(parsed.units[n].end - parsed.units[n].start for n in held) < passages.MAX_PASSAGE_CHARS:
        lines |= held
    passage = Passage(parsed, tuple(sorted(lines)))
    # A wording that was made without a model was shown nothing, but its critic should be.
    return {
        "chunk": chunk.pk,
        "grounds": spans,
        "lines": passage.lines,
        "dependencies": context,
        "context": context or _found_context(chunk.edition, passage),
    }


def _found_context(edition: Edition, passage: Passage) -> list[Row]:
    return [
        (chunk.pk, start, end, Role.DEFINITION if kind is Kind.DEFINITION else Role.RULE)
        for chunk, start, end, kind in inputs.context_for(edition, passage)
    ]


def _spans_of(rows: list[Row], aligned: Alignment) -> list[_ChunkSpan]:
    chunks = {chunk.pk: chunk for chunk in aligned.our_chunks.values()}
    return [(chunks[pk], start, end, role) for pk, start, end, role in rows]


def _moved(spans: Iterable[_ChunkSpan], aligned: Alignment) -> list[Row]:
    """Whether or not they agree: an amendment there bears on the variant all the same."""
    moved = []
    for chunk, start, end, role in spans:
        pair = aligned.pairs.get(chunk.provision_id)
        if pair and (lines := pair.their_lines(start, end)):
            units = pair.their_side.chunk.units
            moved.append((pair.theirs.pk, units[lines[0]].start, units[lines[-1]].end, role))
    return list(dict.fromkeys(moved))


def _terms(source: Revision, passage: Passage, aligned: Alignment) -> list[tuple[str, str]]:
    question = question_from_json(source.content)
    words = " ".join([*wording.texts_of(question).values(), question.key_text, passage.text])
    return [(term.ours, term.theirs) for term in aligned.terms if uses_term(words, term.ours)]


def _caution(spans: Iterable[_ChunkSpan], aligned: Alignment) -> str:
    whys = (aligned.why_not(chunk, start, end) for chunk, start, end, _ in spans)
    why = next(filter(None, whys), "")
    return why and f"Its own words agree in both texts, but not all that may bear on it. {why}"


def _quotes(law: dict[str, Any] | None) -> tuple[Span, ...]:
    grounds = law["grounds"] if law else []
    return tuple(Span(start, end) for start, end, role in grounds if role == Role.QUOTE)


def _place(chunk: ParsedChunk, span: Span) -> Place:
    pinpoints = {unit.pinpoint for unit in chunk.units_between(span.start, span.end)}
    return Place(span, tuple(n for n, unit in enumerate(chunk.units) if unit.pinpoint in pinpoints))


def _thawed(law: dict[str, Any] | None) -> Law | None:
    if law is None:
        return None
    stored = Chunk.objects.in_bulk({law["chunk"], *(row[0] for row in law["context"])})
    chunks = {pk: chunk.parsed() for pk, chunk in stored.items()}
    context, room = [], _MAX_CONTEXT_CHARS
    for pk, start, end, role in law["context"]:
        if end - start <= room:
            kind = Kind.DEFINITION if role == Role.DEFINITION else Kind.CITED
            context.append(Excerpt(chunks[pk], start, end, kind))
            room -= end - start
    return Law(Passage(chunks[law["chunk"]], tuple(law["lines"])), tuple(context))
