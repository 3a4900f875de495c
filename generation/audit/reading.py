"""Reads the questions to audit, from JSON or JSON Lines."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from generation.audit import json_files
from generation.checks.subject import Subject
from generation.questions.base import InvalidQuestion, Question
from regulations import language
from regulations.chunks import UnreadableFile
from regulations.text_files import decode

MAX_QUESTIONS = 10_000
MAX_QUESTION_CHARS = 20_000
SUPPORTED = "An audit reads questions in Quizsite's JSON shape, as JSON or JSON Lines"
_MIN_WORDS_TO_TELL = 12


@dataclass(frozen=True)
class Entry:
    id: str | int
    question: Question
    language: str
    citation: str
    quotes: tuple[str, ...]
    # The id of the question that it translates, or else its own.
    family: str = ""


@dataclass(frozen=True)
class Entries:
    entries: list[Entry]
    # Each with its `name` and `reason`.
    skipped: list[dict[str, str]]


def read_entries(data: bytes, name: str) -> Entries:
    try:
        return _entries(list(_items(decode(data, SUPPORTED))))
    except UnreadableFile as error:
        raise UnreadableFile(f"Cannot read {name}: {error}.") from None


def _items(text: str) -> Iterator[tuple[str, Any]]:
    """Each item with its place. One that is not JSON comes as the error."""
    whole = json_files.parse(text)
    if isinstance(whole, Mapping) and isinstance(whole.get("questions"), list):
        whole = whole["questions"]
    if isinstance(whole, InvalidQuestion):
        return json_files.lines(text, whole, SUPPORTED, json_files.is_question)
    listed = whole if isinstance(whole, list) else [whole]
    return ((f"item {number}", item) for number, item in enumerate(listed, 1))


def _entries(items: list[tuple[str, Any]]) -> Entries:
    if len(items) > MAX_QUESTIONS:
        raise UnreadableFile(f"it holds more than {MAX_QUESTIONS:,} questions; split it")
    read: dict[str | int, tuple[Mapping[str, Any], Question]] = {}
    skipped = []
    for place, item in items:
        own_id = place if (given := json_files.own_id(item)) == "" else given
        try:
            read[own_id if own_id not in read else f"{own_id} ({place})"] = item, _question(item)
        except InvalidQuestion as error:
            name = place if own_id == place else f"{own_id} ({place})"
            skipped.append({"name": name, "reason": str(error)})
    if not read:
        first = f" ({skipped[0]['name']}: {skipped[0]['reason']})" if skipped else ""
        raise UnreadableFile(f"it holds no question that can be read{first}")
    step = max(1, len(read) // 40)
    usual = language.detect(" ".join(q.stem[:200] for _, q in list(read.values())[::step]))
    entries = [
        Entry(
            own_id,
            question,
            json_files.stated_language(item) or _language(question, usual),
            json_files.citation(item),
            json_files.quotes(item, MAX_QUESTION_CHARS),
            str(item.get("variant_of") or own_id),
        )
        for own_id, (item, question) in read.items()
    ]
    return Entries(entries, skipped)


def _question(item: Any) -> Question:
    question = json_files.question(item)
    if len(json.dumps(question.to_json(), ensure_ascii=False)) > MAX_QUESTION_CHARS:
        raise InvalidQuestion(f"it is longer than {MAX_QUESTION_CHARS:,} characters")
    return question


def _language(question: Question, usual: str) -> str:
    """The file's language, unless the question is long enough to tell."""
    text = " ".join(Subject(question, usual).shown_texts)
    return language.detect(text) if len(text.split()) >= _MIN_WORDS_TO_TELL else usual
