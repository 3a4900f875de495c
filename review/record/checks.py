"""What each checker made of each revision."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from django.db.models import Q

from generation.checks.findings import Outcome, flaw_name
from generation.models import Finding

Checks = dict[str, Any]


def checks_by_revision(revision_ids: Collection[int]) -> dict[int, list[Checks]]:
    findings = Finding.objects.filter(revision__in=revision_ids)
    # Nearly all passed with nothing to say, so the rest of a row is read only where it has more.
    telling = findings.exclude(Q(outcome=Outcome.PASSED, message="", details=[], citations=[]))
    said = {row["id"]: row for row in telling.values()}
    found: dict[int, dict[str, Checks]] = defaultdict(dict)
    for pk, revision, agent, name in findings.values_list("pk", "revision", "agent", "name"):
        agents = found[revision]
        if agent not in agents:
            agents[agent] = {"by": agent, "passed": [], "failed": [], "not_run": [], "notes": []}
        _add(agents[agent], name, said.get(pk))
    return {revision: list(agents.values()) for revision, agents in found.items()}


def _add(checks: Checks, name: str, row: Any) -> None:
    if row is None:
        checks["passed"].append(name)
        return
    notes = [*row["details"], *(f"Consulted {each['url']}" for each in row["citations"])]
    if row["outcome"] == Outcome.PASSED:
        checks["passed"].append(name)
        notes.insert(0, row["message"])
    elif row["outcome"] == Outcome.FAILED:
        verdict = {key: row[key] for key in ("severity", "confidence", "message")}
        checks["failed"].append({"check": name, "flaw": flaw_name(name), **verdict})
    else:
        checks["not_run"].append({"check": name, "message": row["message"]})
    checks["notes"] = list(dict.fromkeys(filter(None, [*checks["notes"], *notes])))
