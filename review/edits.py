"""A wording that a person has typed, and the checks on it."""

from dataclasses import dataclass, replace

from generation.agents import judge
from generation.agents.critics import CRITICS
from generation.checks.code import RULES, check_draft, check_wording
from generation.checks.findings import Finding, not_run
from generation.checks.subject import Subject
from generation.config import TRANSLATION_CRITIC
from generation.drafts import Difficulty, Draft
from generation.models import QuestionDraft
from generation.questions.base import Question
from regulations import passages
from regulations.models import Chunk
from review.edited_twins import twin_check
from review.quoting import Quote
from review.variants import checks as of_variants

# The generator of a question that no model wrote.
PERSON = "person"
LOST_ON_IMPORT = "lost_on_import"
# An edit that fails one of these is not a question at all. Other findings are left to the person.
ESSENTIAL_CHECKS = {
    "evidence_located",
    "has_stem",
    "has_4_options",
    "has_correct_answer",
    "has_all_explanations",
    "repeated_options",
    "gaps_match_blanks",
    "bounds_make_sense",
    "arithmetic",
    of_variants.CHECK,
}
_HOUSE_STYLE = {rule.check.__name__ for rule in RULES if rule.house_style} - {"has_4_options"}


@dataclass(frozen=True)
class Edit:
    # Its options come with their ids, since only the editor knows which one was reworded.
    question: Question
    difficulty: Difficulty
    quotes: tuple[str | Quote, ...]
    # Empty keeps the one that it has.
    focus: str = ""


def is_imported(question: QuestionDraft) -> bool:
    return hasattr(question, "origin")


def may_be_bare(question: QuestionDraft) -> bool:
    """Whether it may lack explanations and evidence, as an import and its translations do."""
    return is_imported(question.original or question)


def essential_problems(draft: Draft) -> list[str]:
    return [f.message for f in draft.findings if f.failed and f.check in ESSENTIAL_CHECKS]


def checked(question: QuestionDraft, change: Edit, chunk: Chunk | None) -> tuple[Draft, list[int]]:
    """The wording as saving would store it, and its enemies' ids. Stores nothing."""
    parsed, earlier = chunk.parsed() if chunk else None, question.latest
    quotes = [Quote(each) if isinstance(each, str) else each for each in change.quotes]
    spans = {quote: quote.span_in(parsed) if parsed else None for quote in quotes}
    words = (
        parsed.content[span.start : span.end] if parsed and span else quote.words
        for quote, span in spans.items()
    )
    draft = Draft(
        change.question,
        change.difficulty,
        focus=change.focus or (earlier.focus if earlier else "conceptual"),
        generator=earlier.generator if earlier else PERSON,
        model=earlier.model if earlier else "",
        quotes=tuple(words),
    )
    if parsed:
        draft = check_draft(draft, passages.whole(parsed), question.language)
    else:
        subject = Subject(draft.question, question.language, "")
        draft = replace(draft, findings=tuple(check_wording(subject)))
    # Four options are asked of models. A person may give any number, so long as none is empty.
    options = (option for each in change.question.choice_sets.values() for option in each.options)
    waived = "has_4_options" if all(option.text.strip() for option in options) else None
    findings = [each for each in draft.findings if not (each.failed and each.check == waived)]
    if may_be_bare(question):
        findings = _as_on_import(findings, draft)
    evidence = sorted(set(filter(None, spans.values())), key=lambda span: (span.start, span.end))
    draft = replace(draft, evidence=tuple(evidence))
    why = "a person wrote this wording."
    if question.original_id:
        # It is no twin of anything, and its enemies are its original's.
        alike = of_variants.beside_original(question, draft, chunk)
        unread = [not_run(TRANSLATION_CRITIC, why, TRANSLATION_CRITIC)]
        return replace(draft, findings=(*findings, *alike, *unread)), []
    twin, enemies = twin_check(question, draft, chunk)
    unread = [not_run(role, why, role) for role in (*CRITICS, judge.ROLE)]
    return replace(draft, findings=(*findings, twin, *unread)), enemies


def _as_on_import(findings: list[Finding], draft: Draft) -> list[Finding]:
    """Mending a word of an imported question does not wait for explanations and evidence."""
    kept = [each for each in findings if each.check not in _HOUSE_STYLE]
    if draft.quotes:
        return kept
    unquoted = not_run("evidence_located", "it quotes no law.")
    return [unquoted, *(each for each in kept if each.check != unquoted.check)]
