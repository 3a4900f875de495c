"""Aiken: a line of question, lettered options and `ANSWER: B`. It holds nothing else."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from string import ascii_uppercase
from typing import Any

from generation.questions.base import InvalidQuestion
from generation.questions.multiple_answer import MultipleAnswer
from generation.questions.multiple_choice import MultipleChoice
from review.formats.aiken_blocks import ANSWER, OPTION, Block, Line, blocks
from review.formats.incoming import Found, Skipped, Source, attempt
from review.formats.markup import xml_safe
from review.formats.moodle import fitness
from review.formats.moodle.showing import parted
from review.formats.outgoing import Item, Report

# Aiken has no escapes. This character is invisible, and keeps text from being misread.
_JOINER = "\u2060"
_LETTERS = re.compile(r"\(?[A-Z]\)?(?>(?:(?:\s*+[,;&/]\s*+|\s++(?:AND\s++)?)\(?[A-Z]\)?)*)\.?")
# Signs of a richer pool, which has a reader of its own.
_NUMBERED = re.compile(
    r"(?:Q(?:uestion)?\.? ?)?[0-9]+ ?[.):]\s|[A-Z0-9-]+ \([A-Z]\)", re.IGNORECASE
)
_NUMBER_ALONE = re.compile(r"(?:Q(?:uestion)?\.? ?[0-9]+[.):]?|[0-9]+[.)])", re.IGNORECASE)
_NOTE = re.compile(
    r"(?:explanation|feedback|rationale|reference|source|points?|topic)\s*+:", re.IGNORECASE
)


def write(questions: Iterable[dict[str, Any]], report: Report) -> Iterator[bytes]:
    for item in map(Item, questions):
        question = item.question
        if not isinstance(question, MultipleChoice):
            report.leave_out(item, "Aiken holds only questions with one right option")
        elif reason := fitness.obstacle(question):
            report.leave_out(item, reason)
        else:
            report.weaken(item, _losses(item, question))
            options = (
                f"{letter}. {_line(each.text)}" for letter, each in question.lettered.items()
            )
            lines = [_stem_line(question.stem), *options, f"ANSWER: {question.key_letter}"]
            yield ("\n".join(lines) + "\n\n").encode()


def _losses(item: Item, question: MultipleChoice) -> str:
    texts = [question.stem, *(option.text for option in question.options)]
    has = {
        "feedback": any(question.explanations),
        "citation": item.citation,
        "category": item.category,
        "label of an unofficial translation": item.is_unofficial,
        "line breaks": any("\n" in text.strip() for text in texts),
    }
    lost = ", ".join(name for name, is_there in has.items() if is_there)
    loss = f"Aiken holds no {lost}{lost and ' or '}id"
    if item.data.get("variant_of"):
        loss += "; it is a translation, so import one language into each category"
    return f"{loss}; {fitness.MAY_BE_SHUFFLED}" if fitness.refers_to_places(question) else loss


def _line(text: str) -> str:
    return parted(re.sub(r"[ \t\r\n]+", " ", xml_safe(text)).strip(), _JOINER)


def _stem_line(stem: str) -> str:
    """Moodle takes "U.S. carriers" for an option, and passes over a line of one character."""
    line = _line(stem)
    is_misread = any(each.match(line) for each in (OPTION, ANSWER, _NUMBERED, _NOTE))
    # The file would pass for XML or JSON if it started with a bracket.
    return _JOINER + line if is_misread or len(line) < 2 or line[0] in "<{[" else line


def recognises(source: Source) -> bool:
    if not re.search(r"^[^\S\n]*+ANSWER *+:", source.text, re.IGNORECASE | re.MULTILINE):
        return False
    found = list(blocks(source.text))
    if any(_NOTE.match(line.text) for block in found for line in block.lines):
        return False
    plain = sum(bool(b.options and b.answer and not _is_numbered(b)) for b in found)
    return plain > 0 and plain * 2 >= len(found) and plain > sum(map(_is_numbered, found))


def read(source: Source) -> Iterator[Found | Skipped]:
    for block in blocks(source.text):
        place = f"line {block.lines[0].number}"
        yield attempt(partial(_found, block, place), place, _text(block.stem[:1])[:80])


def _is_numbered(block: Block) -> bool:
    """A heading or a case may stand above the number. Several numbers are a list in the text."""
    texts = [line.text for line in block.stem]
    numbered = [bool(_NUMBERED.match(text)) for text in texts]
    return any(numbered[:1]) or sum(numbered) == 1 or any(map(_NUMBER_ALONE.fullmatch, texts[:-1]))


def _found(block: Block, place: str) -> Found:
    if not block.stem:
        raise InvalidQuestion("it has no question text")
    if len(block.options) < 2:
        raise InvalidQuestion("it needs two or more options, each on a line such as “A. text”")
    if not block.answer:
        raise InvalidQuestion("it has no line such as “ANSWER: B”")
    options = [OPTION.sub(r"\3", _text(lines, " "), count=1) for lines in block.options]
    if not all(options):
        raise InvalidQuestion("an option has no text")
    keys = _keys(ANSWER.sub(r"\1", block.answer.text, count=1), block.letters, options)
    warnings = []
    if block.letters != list(ascii_uppercase[: len(options)]):
        warnings.append(f"Its options are lettered {', '.join(block.letters)}. Check the key.")
    if any(line.follows_blank for line in block.stem[1:]):
        warnings.append("Its text is several paragraphs, and may have taken in a heading.")
    if len(keys) > 1:
        warnings.append("Its ANSWER names several options, so it now has check boxes.")
    kind = MultipleAnswer if len(keys) > 1 else MultipleChoice
    data = {"question": _text(block.stem), "options": options}
    question = kind.from_json({**data, "correct_answer": keys[0], "correct_answers": keys})
    return Found(question, place, warnings=tuple(warnings))


def _keys(answer: str, letters: list[str], options: list[str]) -> list[str]:
    """The right options' letters, counting from A whatever the file calls them."""
    if len(options) > len(ascii_uppercase):
        raise InvalidQuestion("it has more than 26 options")
    if _LETTERS.fullmatch(answer.upper()):
        named = list(dict.fromkeys(re.findall(r"\b[A-Z]\b", answer.upper())))
    else:
        # "Paris" or "B) Paris". Moodle would take the first letter of either.
        given = _comparable(answer)
        pairs = zip(letters, map(_comparable, options), strict=True)
        named = [letter for letter, text in pairs if given in (text, f"{letter.lower()} {text}")]
        named = named if len(named) == 1 else []
    if not named or any(letters.count(letter) != 1 for letter in named):
        listed = ", ".join(letters)
        raise InvalidQuestion(f"its ANSWER is {answer[:40]!r}, and its options are {listed}")
    return [ascii_uppercase[letters.index(letter)] for letter in named]


def _comparable(text: str) -> str:
    return " ".join(re.sub(r"[.)(]", " ", text).casefold().split())


def _text(lines: list[Line], between: str = "\n") -> str:
    return between.join(line.text for line in lines).replace(_JOINER, "").strip()
