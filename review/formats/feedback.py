"""The legal citation in general feedback. It has no words of ours, so it suits any language."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from review.formats.phrases import UNOFFICIAL

_BEFORE_ACT = " · "
_LINE = re.compile(r"(?:“(?P<quote>.*)” )?— (?P<source>\S.*)")


@dataclass(frozen=True)
class Feedback:
    explanation: str
    citation: str = ""
    quotes: tuple[str, ...] = ()


def citation(quotes: Iterable[tuple[str, str]], act: str) -> str:
    """From (quote, pinpoint) pairs. A quote may be empty."""
    lines = (
        f"{quote and f'“{quote}”'} — {pinpoint}{act and _BEFORE_ACT + act}"
        for quote, pinpoint in quotes
    )
    return "\n".join(" ".join(line.split()) for line in lines)


def split(general_feedback: str) -> Feedback:
    """Takes the citation off the end again, and the label of an unofficial translation."""
    before, _, last = general_feedback.strip().rpartition("\n\n")
    if last in UNOFFICIAL:
        general_feedback = before
    explanation, _, last = general_feedback.strip().rpartition("\n\n")
    matches = [_LINE.fullmatch(line.strip()) for line in last.split("\n")]
    lines = [match for match in matches if match]
    if len(lines) < len(matches):
        return Feedback(general_feedback.strip())
    quotes = tuple(line["quote"] for line in lines if line["quote"])
    return Feedback(explanation.strip(), lines[0]["source"].partition(_BEFORE_ACT)[0], quotes)
