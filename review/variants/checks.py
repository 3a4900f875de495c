"""What a person's wording of a variant is held to. A model's has `check_translation`."""

from collections.abc import Sequence

from django.utils.translation import gettext

from generation.checks.findings import Concern, Finding, Severity, verdict
from generation.checks.translation import (
    OFFICIAL_CHECK,
    left_untranslated,
    other_figures,
    same_structure,
)
from generation.drafts import Draft, Span
from generation.models import QuestionDraft, Revision
from generation.questions.types import question_from_json
from regulations import alignment, passages
from regulations.models import Chunk
from review.variants import standing

# The editor refuses a wording that fails this, so its messages are never stored.
CHECK = "matches_original"


def beside_original(variant: QuestionDraft, draft: Draft, chunk: Chunk | None) -> list[Finding]:
    original = standing.original_of(variant)
    if (live := original.live) is None:
        return [verdict(CHECK, Concern.KEY, None)]
    theirs, problems = question_from_json(live.content), []
    if problem := same_structure(theirs, draft.question):
        advice = gettext(
            "To change the type, the options, their order or the key, edit the original."
        )
        problems.append(f"{problem} {advice}")
    elif problem := other_figures(theirs, original.language, draft.question, variant.language):
        advice = gettext("To change a figure or its unit, edit the original.")
        problems.append(f"{problem} {advice}")
    elif problem := left_untranslated(theirs, draft.question, variant.language):
        problems.append(problem)
    cautions = []
    if chunk and (source := live.anchor_or_none()):
        if problem := _other_pinpoint(live, chunk, draft.evidence):
            problems.append(problem)
        whys = (alignment.why_not(source, r.start, r.end, chunk.edition) for r in live.grounds_in())
        if source.edition.language != chunk.edition.language and (
            why := next(filter(None, whys), "")
        ):
            cautions.append(verdict(OFFICIAL_CHECK, Concern.STYLE, why, severity=Severity.WARNING))
    return [verdict(CHECK, Concern.KEY, " ".join(problems) or None), *cautions]


def _other_pinpoint(live: Revision, chunk: Chunk, quotes: Sequence[Span]) -> str | None:
    """A quote may take in the words that lead in to the original's pinpoint."""
    parsed, wanted = chunk.parsed(), _pinpoints(live, chunk)
    lines = [n for n, unit in enumerate(parsed.units) if unit.pinpoint in wanted]
    lead_ins = {
        parsed.units[n].pinpoint for at in lines for n in passages.lead_ins(parsed.units, at)
    }
    for span in quotes if wanted else ():
        quoted = {unit.pinpoint for unit in parsed.units_between(span.start, span.end)}
        if not (quoted & wanted and quoted <= wanted | lead_ins):
            source = live.anchor().parsed()
            places = (source.pinpoint(row.start, row.end) for row in live.grounds_in())
            return gettext(
                "It quotes %(place)s, and its original rests on %(places)s. Quote the same place."
            ) % {
                "place": parsed.pinpoint(span.start, span.end),
                "places": ", ".join(dict.fromkeys(places)),
            }
    return None


def _pinpoints(live: Revision, chunk: Chunk) -> set[str]:
    """Those of the original's evidence, as the chunk's text has them."""
    source, rows = live.anchor(), live.grounds_in()
    if source.edition.language != chunk.edition.language:
        pair = alignment.between(source.edition, chunk.edition).pairs.get(source.provision_id)
        if pair and (lines := [n for row in rows for n in pair.their_lines(row.start, row.end)]):
            return {pair.their_side.chunk.units[n].pinpoint for n in lines}
    parsed = source.parsed()
    return {unit.pinpoint for row in rows for unit in parsed.units_between(row.start, row.end)}
