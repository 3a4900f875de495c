"""A quality report in words, for the page and the terminal alike."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from generation.runs.budget import dollars
from review.words import flaw_in_words


@dataclass(frozen=True)
class Row:
    name: str
    value: str
    meaning: str = ""


def rows_of(report: dict[str, Any]) -> list[Row]:
    positions, truths = report["key_positions"], report["true_false_keys"]
    spread = ", ".join(f"{x} {each['share']:.0%}" for x, each in positions.items() if each["of"])
    each = report["cost_per_question_usd"]
    cost = (
        dollars(None if each is None else Decimal(str(each)))
        if report["reached_inbox"]
        else "none yet"
    )
    flaws = {flaw_in_words(name).lower(): count for name, count in report["flaws"].items()}
    rows = [
        Row("Questions", f"{report['questions']}", _counts(report["types"], "")),
        Row("Key positions", spread or "no multiple choice", "Each letter should be near 25%."),
        Row(
            "Longest option is the key",
            _share(report["longest_option_is_key"], "no multiple choice"),
            "Chance gives 25% or less. Much more, and length is a cue.",
        ),
        Row(
            "Gameable",
            _share(report["gameable"], "not measured: the lazy student did not run"),
            "Solved by elimination, for reasons that need no knowledge of the law.",
        ),
        Row(
            "Flaws",
            _counts(flaws, "none"),
            "Questions with each finding, warnings included.",
        ),
        Row(
            "Reached the inbox", f"{report['reached_inbox']}, with {report['discarded']} discarded"
        ),
        Row("Cost for each of those", cost, "Discarded drafts and all critics included."),
    ]
    if any(truths.values()):
        rows.insert(2, Row("True/false keys", f"{truths['true']} true, {truths['false']} false"))
    return rows


def _share(share: dict[str, Any], otherwise: str) -> str:
    return f"{share['share']:.0%} ({share['count']} of {share['of']})" if share["of"] else otherwise


def _counts(counts: dict[str, int], otherwise: str) -> str:
    return ", ".join(f"{name.replace('_', ' ')} {n}" for name, n in counts.items()) or otherwise
