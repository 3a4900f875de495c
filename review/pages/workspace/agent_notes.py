"""What each agent said about a wording, arranged for the inbox."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from generation import gate
from generation.checks.findings import CODE, Finding, Outcome
from regulations.plurals import counted

# By agent and check: what its passing or failing comes to, in a sentence.
_SUMMARIES = {
    ("fact_checker", "key_confirmed", True): "Reached the same answer without the key.",
    ("fact_checker", "key_confirmed", False): "Its reasons.",
    ("fact_checker", "answerable", True): "Answered from the law, for the judge to compare.",
    ("lazy_student", "gameable", True): "Could not solve it by elimination.",
    ("lazy_student", "attempted_blind", True): "Solved it without the law.",
    ("grader", "gameable", True): "That took knowledge of the subject.",
    ("grader", "gameable", False): "Its reasons.",
}


def agent_notes(findings: Sequence[Finding]) -> list[dict[str, Any]]:
    """In the order in which the agents spoke."""
    agents = dict.fromkeys(finding.agent for finding in findings)
    return [_notes(agent, [each for each in findings if each.agent == agent]) for agent in agents]


def tally(findings: Sequence[Finding]) -> str:
    """Such as "31 passed, 1 failed, 2 not run"."""
    counts = Counter(finding.outcome for finding in findings)
    return ", ".join(f"{counts[each]} {each.replace('_', ' ')}" for each in Outcome if counts[each])


def _notes(agent: str, findings: list[Finding]) -> dict[str, Any]:
    first = findings[0]
    passed = [each for each in findings if each.outcome is Outcome.PASSED]
    not_run = [each for each in findings if each.outcome is Outcome.NOT_RUN]
    summary = None if first in not_run else _SUMMARIES.get((agent, first.check, not first.failed))
    if not summary and passed:
        summary = passed[0].message or f"{counted(len(passed), 'check')} passed."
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
