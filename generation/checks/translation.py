"""The checks on a translation that need no model."""

import re
from dataclasses import replace

from generation.checks import answers, evidence, figures, languages, references, structure
from generation.checks.code import RULES
from generation.checks.findings import Concern, Finding, Severity, verdict
from generation.checks.subject import Subject
from generation.checks.words import normalised
from generation.drafts import Draft, Span
from generation.questions import wording
from generation.questions.base import Question
from generation.questions.blanks import GAP, NAMED_GAP
from generation.translation_task import Law, TranslationTask
from regulations import definitions, language
from regulations.passages import Passage

OFFICIAL_CHECK = "official_text"
# The faults that a translator can bring in. The rest were settled when the original was accepted.
_CHECKS = (
    structure.has_stem,
    structure.repeated_options,
    references.source_reference,
    references.source_in_explanation,
    references.option_reference,
    references.letter_in_explanation,
    answers.answer_in_stem,
    answers.answers_agree,
)
_MIN_WORDS_TO_TRANSLATE = 4
_FIELD_NAMES = {
    "correct_answer": "key",
    "correct_answers": "key",
    "option_ids": "options",
    "explanations": "options",
}


def check_translation(draft: Draft, task: TranslationTask) -> Draft:
    """The draft with its quotes located, and the code's findings."""
    original, question = task.original.question, draft.question
    before = Subject(original, task.source_language, _title(task.source))
    subject = Subject(question, task.language, _title(task.official or task.source))
    spans, located = task.original.evidence, []
    if task.official and task.places:
        spans, problem = _locate(draft.quotes, task)
        located = [verdict("evidence_located", Concern.KEY, problem)]
    changed = other_figures(original, task.source_language, question, task.language)
    findings = [
        *located,
        verdict("gaps_match_blanks", Concern.STRUCTURE, _other_gaps(original, question)),
        verdict("figures_changed", Concern.KEY, changed),
        _language(task, subject),
        *(
            verdict(rule.check.__name__, rule.concern, rule.check(subject))
            for rule in RULES
            if rule.check in _CHECKS and question.type in rule.types and not rule.check(before)
        ),
        _warning("unofficial_term", _missing_term(task, question)),
        _warning(OFFICIAL_CHECK, task.caution or None),
    ]
    return replace(draft, evidence=spans, findings=tuple(findings))


def same_structure(original: Question, variant: Question) -> str | None:
    """What a variant has changed apart from words, if anything."""
    before, after = wording.structure_of(original), wording.structure_of(variant)
    changed = [name for name in before | after if before.get(name) != after.get(name)]
    if not changed:
        return None
    field = _FIELD_NAMES.get(changed[0], changed[0].replace("_", " "))
    return f"A translation must have the same {field} as its original."


def other_figures(original: Question, source: str, variant: Question, into: str) -> str | None:
    """The first figure or unit that a variant has changed. Each comes with its language."""
    after = _all_words(variant)
    for name, text in _all_words(original).items():
        count = "1 " if name == "unit" and not text[0].isdigit() else ""
        ours = figures.Text(count + text, source)
        theirs = figures.Text(count + after.get(name, ""), into)
        # A gap should accept the digits for a number that the original spells.
        may_add_digits = name.startswith("answer") and not ours.figures.digits
        if problem := figures.difference(ours, theirs, may_add_digits=may_add_digits):
            return f"The {name} {problem}"
    return None


def uses_term(text: str, term: str) -> bool:
    """In any inflection, and erring towards yes."""
    folded, words = text.casefold(), re.findall(r"\w+", term.casefold())
    return all(word[: max(4, len(word) - 4)] in folded for word in words)


def _warning(check: str, problem: str | None) -> Finding:
    return verdict(check, Concern.STYLE, problem, severity=Severity.WARNING)


def _title(law: Law | None) -> str:
    return next(iter(law.passage.chunk.hierarchy_path), "") if law else ""


def _locate(quotes: tuple[str, ...], task: TranslationTask) -> tuple[tuple[Span, ...], str | None]:
    assert task.official and task.source
    chunk, spans = task.official.passage.chunk, set()
    for quote, place, source in zip(quotes, task.places, task.original.evidence, strict=True):
        pinpoint = chunk.pinpoint(place.span.start, place.span.end)
        own = (n for n in place.lines if place.span.start <= chunk.units[n].start < place.span.end)
        # The same words may stand in two paragraphs that share a pinpoint.
        tries = Passage(chunk, tuple(own)), Passage(chunk, place.lines)
        found = ((evidence.locate(quote, lines), lines) for lines in tries)
        span = next((s for s, lines in found if s and _lies_in(s, lines)), None)
        if span is None:
            return (), f"The quote “{quote}” is not in {pinpoint}; copy its words exactly."
        is_a_fragment = len(quote.split()) < evidence.MIN_QUOTE_WORDS
        # One point is not the same pinpoint as the several that the original quotes.
        quoted = task.source.passage.chunk.units_between(source.start, source.end)
        is_narrower = len(quoted) > 1 and len(chunk.pinpoint(span.start, span.end)) > len(pinpoint)
        spans.add(place.span if is_a_fragment or is_narrower else span)
    return tuple(sorted(spans, key=lambda span: (span.start, span.end))), None


def _lies_in(span: Span, passage: Passage) -> bool:
    return passage.holds(span.start) and passage.holds(span.end - 1)


def _other_gaps(original: Question, question: Question) -> str | None:
    def marks(stem: str) -> list[str]:
        named = [f"{{{{{name}}}}}" for name in NAMED_GAP.findall(stem)]
        return sorted(named + ["_____"] * len(GAP.findall(stem)))

    if (wanted := marks(original.stem)) == marks(question.stem):
        return None
    return f"Mark the gaps as the original does, and no others: {', '.join(wanted) or 'none'}."


def _all_words(question: Question) -> dict[str, str]:
    typed = wording.typed_answers_of(question).items()
    answered = {f"answer for “{name}”": "; ".join(accepted) for name, accepted in typed}
    return wording.texts_of(question) | answered


def left_untranslated(original: Question, question: Question, into: str) -> str | None:
    """The two have the same structure. A few words may be the same in both languages."""
    after = wording.texts_of(question)
    for name, text in wording.texts_of(original).items():
        words = re.findall(r"(?<!\w)[^\W\dA-Z_]{2,}", text)
        is_same = normalised(text) == normalised(after.get(name, ""))
        if is_same and len(words) >= _MIN_WORDS_TO_TRANSLATE:
            return f"Put the {name} into {language.name_of(into)}."
    return None


def _language(task: TranslationTask, subject: Subject) -> Finding:
    """Kindred languages are easily mistaken in a few words, so only a plain case is fatal."""
    if problem := left_untranslated(task.original.question, subject.question, task.language):
        return verdict("mixed_language", Concern.STRUCTURE, problem)
    after = wording.texts_of(subject.question)
    problem = languages.mixed_language(subject)
    is_plain = problem and language.detect(" ".join(after.values())) != task.language
    return verdict("mixed_language", Concern.STRUCTURE if is_plain else Concern.STYLE, problem)


def _missing_term(task: TranslationTask, question: Question) -> str | None:
    before = " ".join(_all_words(task.original.question).values())
    after = " ".join(_all_words(question).values())
    # The longest first, so that "personal data breach" is not also read as "personal data".
    for term, official in sorted(task.terms, key=lambda pair: -len(pair[0])):
        before, uses = definitions.in_any_form(term).subn(" ", before)
        if uses and not uses_term(after, official):
            return f"The official term for “{term}” is “{official}”, and it is not used."
    return None
