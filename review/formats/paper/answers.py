"""A question's entry in the answer key."""

from collections.abc import Iterator
from decimal import Decimal

from generation.questions.base import Question, plain
from generation.questions.blanks import FillInBlank, MultipleBlanks, MultipleDropdowns
from generation.questions.choices import ChoiceQuestion
from generation.questions.essay import Essay
from generation.questions.multiple_answer import MultipleAnswer
from generation.questions.multiple_choice import TrueFalse
from generation.questions.numerical import Numerical, NumericalRange
from review.formats.outgoing import Item
from review.formats.paper.paragraphs import Paragraph
from review.formats.paper.questions import gap_labels
from review.formats.paper.styles import KEY_STYLE
from review.formats.paper.wording import Words


def paragraphs(item: Item, number: int, words: Words) -> Iterator[Paragraph]:
    question, labels = item.question, gap_labels(item.question)
    yield Paragraph(KEY_STYLE, f"{number}.\t{_answer(question, words)}")
    for name, choices in question.choice_sets.items():
        if labels:
            yield Paragraph("KeyText", "", labels[name])
        yield from _feedback(choices)
    if isinstance(question, Essay):
        for criterion in question.rubric:
            yield Paragraph("KeyOption", criterion.text, f"{plain(criterion.points)}\t")
        if question.model_answer:
            yield Paragraph("KeyText", question.model_answer, f"{words.model_answer}: ")
    if isinstance(question, Numerical) and question.calculation:
        yield Paragraph("KeyText", f"{question.calculation} = {plain(question.value)}")
    if explanation := item.data.get("explanation"):
        yield Paragraph("KeyText", explanation)
    if isinstance(question, MultipleAnswer) or len(labels) > 1:
        yield Paragraph("KeyNote", words.share_of_gaps if labels else words.share_of_ticks)
    if item.citation:
        yield Paragraph("KeyCitation", item.citation)
    if item.caveat:
        yield Paragraph("KeyNote", item.caveat)
    yield Paragraph("KeyNote", f"{item.id} r{item.revision}")


def _answer(question: Question, words: Words) -> str:
    labels = gap_labels(question).items()
    match question:
        case TrueFalse():
            return f"{question.key_letter} ({question.key.text})"
        case ChoiceQuestion():
            return ", ".join(question.key_letters)
        case FillInBlank():
            return _any_of(question.accepted_answers)
        case MultipleBlanks():
            return "\n".join(f"{label} {_any_of(question.blanks[name])}" for name, label in labels)
        case MultipleDropdowns():
            return "   ".join(
                f"{label} {question.blanks[name].key_letter}" for name, label in labels
            )
        case Numerical():
            margin = f" ± {plain(question.tolerance)}" if question.tolerance else ""
            return f"{plain(question.value)}{margin} {question.unit}".strip()
        case NumericalRange():
            return (
                f"{plain(question.minimum)} ≤ x ≤ {plain(question.maximum)} {question.unit}".strip()
            )
        case Essay():
            return f"{words.points}: {plain(Decimal(sum(row.points for row in question.rubric)))}"
    return question.key_text


def _any_of(accepted: tuple[str, ...]) -> str:
    """In quotes, since a spelling may hold any separator."""
    return " / ".join(f"“{each}”" for each in accepted) if len(accepted) > 1 else accepted[0]


def _feedback(question: ChoiceQuestion) -> Iterator[Paragraph]:
    for letter, option in question.lettered.items():
        is_key = option in question.keys
        if is_key or option.explanation:
            text = " — ".join(filter(None, [option.text, option.explanation]))
            yield Paragraph("KeyOption", text, f"{letter}{' ✓' * is_key}\t")
