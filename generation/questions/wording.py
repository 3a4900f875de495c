"""A question's words apart from its structure, so that a translation can change nothing else."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from generation.questions.base import Question
from generation.questions.multiple_choice import TrueFalse
from generation.questions.true_and_false import WORDS
from generation.questions.types import question_from_json

_STANDARD_OPTIONS = {tuple(map(str.casefold, pair)) for pair in WORDS.values()}
# Each text's name, the object in the question's JSON that holds it, and its key there.
_Slots = Iterator[tuple[str, dict[str, Any], str]]


def texts_of(question: Question) -> dict[str, str]:
    """By name, such as "option B". Empty ones are left out, and so are "True" and "False"."""
    slots = _text_slots(question.to_json(), _has_standard_options(question))
    return {name: holder[key] for name, holder, key in slots if holder[key].strip()}


def typed_answers_of(question: Question) -> dict[str, list[str]]:
    """What each gap accepts, by the gap's name."""
    return {name: holder[key] for name, holder, key in _answer_slots(question.to_json())}


def reworded(
    question: Question,
    texts: Mapping[str, str],
    typed_answers: Mapping[str, Sequence[str]],
    language: str,
) -> Question:
    data, is_standard = question.to_json(), _has_standard_options(question)
    for name, holder, key in _text_slots(data, is_standard):
        holder[key] = texts.get(name, holder[key])
    for name, holder, key in _answer_slots(data):
        holder[key] = list(typed_answers[name])
    if is_standard:
        data["options"] = dict(zip(data["options"], WORDS[language], strict=True))
    return question_from_json(data)


def structure_of(question: Question) -> dict[str, str]:
    """All but the words, by the name of each field."""
    data = question.to_json()
    for _, holder, key in [*_text_slots(data, False), *_answer_slots(data)]:
        holder[key] = ""
    return {name: json.dumps(value, sort_keys=True) for name, value in data.items()}


def _has_standard_options(question: Question) -> bool:
    if not isinstance(question, TrueFalse):
        return False
    return tuple(option.text.casefold() for option in question.options) in _STANDARD_OPTIONS


def _text_slots(data: dict[str, Any], has_standard_options: bool) -> _Slots:
    yield "question", data, "question"
    for blank, part in {"": data, **data.get("blanks", {})}.items():
        where = f" for {{{{{blank}}}}}" if blank else ""
        for letter in part.get("options", {}):
            if not has_standard_options:
                yield f"option {letter}{where}", part["options"], letter
            yield f"explanation {letter}{where}", part["explanations"], letter
    for number, row in enumerate(data.get("rubric", []), 1):
        yield f"criterion {number}", row, "criterion"
    for key in ("unit", "explanation", "model_answer"):
        if key in data:
            yield key.replace("_", " "), data, key


def _answer_slots(data: dict[str, Any]) -> _Slots:
    for name, part in {"gap": data, **data.get("blanks", {})}.items():
        if "accepted_answers" in part:
            yield name, part, "accepted_answers"
