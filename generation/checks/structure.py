"""Checks on the shape that every type shares. Each returns what to change, or None."""

from generation.checks.subject import Subject
from generation.checks.words import normalised, sentence_count
from generation.questions.ordering import OPTION_COUNT

MAX_EXPLANATION_SENTENCES = 2


def has_stem(subject: Subject) -> str | None:
    return None if normalised(subject.question.stem) else "Write the question: it is empty."


def has_4_options(subject: Subject) -> str | None:
    for choices in subject.question.choice_sets.values():
        if (count := sum(bool(option.text.strip()) for option in choices.options)) != OPTION_COUNT:
            return f"Give four options: there are {count}."
    return None


def has_correct_answer(subject: Subject) -> str | None:
    keys = [key.text for each in subject.question.choice_sets.values() for key in each.keys]
    is_written = all(text.strip() for text in [subject.question.key_text, *keys])
    return None if is_written else "The answer is empty; write it."


def has_all_explanations(subject: Subject) -> str | None:
    missing = [text for text in subject.explanations if not normalised(text)]
    verb = "is" if len(missing) == 1 else "are"
    return f"Write every explanation: {len(missing)} {verb} empty." if missing else None


def explanations_concise(subject: Subject) -> str | None:
    for explanation in subject.explanations:
        if sentence_count(explanation) > MAX_EXPLANATION_SENTENCES:
            return f"Cut the explanation that starts “{explanation[:40]}” to two sentences."
    return None


def repeated_options(subject: Subject) -> str | None:
    for choices in subject.question.choice_sets.values():
        texts = [_as_read(option.text) for option in choices.options]
        for option, text in zip(choices.options, texts, strict=True):
            if text and texts.count(text) > 1:
                return f"“{option.text}” is offered more than once; make the options differ."
    return None


def _as_read(text: str) -> str:
    """Case and a final stop make no new option, except in a symbol: mHz is not MHz."""
    words = text.strip().rstrip(".").split()
    return " ".join(w.casefold() if w[1:].islower() or len(w) > 4 else w for w in words)
