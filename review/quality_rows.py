"""A quality report in words, for the page and the terminal alike."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django.utils.translation import gettext

from generation.runs.budget import dollars
from review.stored_names import in_words
from review.words import flaw_in_words, uncapitalised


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
        else gettext("none yet")
    )
    flaws = {uncapitalised(flaw_in_words(name)): count for name, count in report["flaws"].items()}
    types = {in_words(name): count for name, count in report["types"].items()}
    rows = [
        Row(gettext("Questions"), f"{report['questions']}", _counts(types, "")),
        Row(
            gettext("Key positions"),
            spread or gettext("no multiple choice"),
            gettext("Each letter should be near %(share)s.") % {"share": "25%"},
        ),
        Row(
            gettext("Longest option is the key"),
            _share(report["longest_option_is_key"], gettext("no multiple choice")),
            gettext("Chance gives %(share)s or less. Much more, and length is a cue.")
            % {"share": "25%"},
        ),
        Row(
            gettext("Gameable"),
            _share(report["gameable"], gettext("not measured: the lazy student did not run")),
            gettext("Solved by elimination, for reasons that need no knowledge of the law."),
        ),
        Row(
            gettext("Flaws"),
            _counts(flaws, gettext("none")),
            gettext("Questions with each finding, warnings included."),
        ),
        Row(
            gettext("Reached the inbox"),
            gettext("%(reached)s, with %(discarded)s discarded")
            % {"reached": report["reached_inbox"], "discarded": report["discarded"]},
        ),
        Row(
            gettext("Cost for each of those"),
            cost,
            gettext("Discarded drafts and all critics included."),
        ),
    ]
    if any(truths.values()):
        rows.insert(
            2,
            Row(
                gettext("True/false keys"),
                gettext("%(true)s true, %(false)s false")
                % {"true": truths["true"], "false": truths["false"]},
            ),
        )
    return rows


def _share(share: dict[str, Any], otherwise: str) -> str:
    if not share["of"]:
        return otherwise
    return gettext("%(share)s (%(count)s of %(of)s)") % (share | {"share": f"{share['share']:.0%}"})


def _counts(counts: dict[str, int], otherwise: str) -> str:
    return ", ".join(f"{name} {n}" for name, n in counts.items()) or otherwise
