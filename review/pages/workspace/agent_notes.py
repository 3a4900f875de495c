"""What each agent said about a wording, arranged for the inbox."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext_lazy, ngettext

from generation import gate
from generation.checks.findings import CODE, Finding, Outcome
from review.stored_names import in_words

# By agent and check: what its passing or failing comes to, in a sentence.
_SUMMARIES = {
    ("fact_checker", "key_confirmed", True): gettext_lazy(
        "Reached the same answer without the key."
    ),
    ("fact_checker", "key_confirmed", False): gettext_lazy("Its reasons."),
    ("fact_checker", "answerable", True): gettext_lazy(
        "Answered from the law, for the judge to compare."
    ),
    ("lazy_student", "gameable", True): gettext_lazy("Could not solve it by elimination."),
    ("lazy_student", "attempted_blind", True): gettext_lazy("Solved it without the law."),
    ("grader", "gameable", True): gettext_lazy("That took knowledge of the subject."),
    ("grader", "gameable", False): gettext_lazy("Its reasons."),
}


def agent_notes(findings: Sequence[Finding]) -> list[dict[str, Any]]:
    """In the order in which the agents spoke."""
    agents = dict.fromkeys(finding.agent for finding in findings)
    return [_notes(agent, [each for each in findings if each.agent == agent]) for agent in agents]


def tally(findings: Sequence[Finding]) -> str:
    """Such as "31 passed, 1 failed, 2 not run"."""
    counts = Counter(finding.outcome for finding in findings)
    return ", ".join(f"{counts[each]} {in_words(each)}" for each in Outcome if counts[each])


def _notes(agent: str, findings: list[Finding]) -> dict[str, Any]:
    first = findings[0]
    passed = [each for each in findings if each.outcome is Outcome.PASSED]
    not_run = [each for each in findings if each.outcome is Outcome.NOT_RUN]
    summary: object = (
        None if first in not_run else _SUMMARIES.get((agent, first.check, not first.failed))
    )
    if not summary and passed:
        summary = passed[0].message or ngettext(
            "%(count)d check passed.", "%(count)d checks passed.", len(passed)
        ) % {"count": len(passed)}
    citations = (citation for each in findings for citation in each.citations)
    return {
        "name": "code checks" if agent == CODE else agent,
        "summary": summary,
        "confidence": first.confidence,
        "failed": gate.ranked(findings),
        "passed": passed if len(findings) > 1 else [],
        "not_run": not_run,
        "details": [line for each in findings for line in each.details],
        "citations": [
            each
            for each in dict.fromkeys(citations)
            if each.url.startswith(("http://", "https://"))
        ],
    }
