"""Finds the model calls behind each revision. A job's steps are named CANDIDATE/ROUND/ROLE."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any

from django.db.models import Case, Exists, OuterRef, Q, When

from generation.agents import judge, refiner
from generation.checks.findings import CODE, Outcome
from generation.drafts import RULES
from generation.journal import CallOutcome
from generation.models import AgentCall, Finding, Revision

Call = dict[str, Any]

_WROTE_NOTHING = Q(step__endswith="/writer", reply__regex=r'"questions"\s*:\s*\[\s*\]')


def calls_by_revision(job_ids: Collection[int]) -> dict[int, list[Call]]:
    """Only calls whose reply was used: what wrote the revision, and what checked it."""
    steps: dict[int, dict[str, Call]] = defaultdict(dict)
    answered = AgentCall.objects.filter(job__in=job_ids, outcome=CallOutcome.OK)
    rows = answered.annotate(declined=Case(When(_WROTE_NOTHING, then=True), default=False))
    fields = ("job", "step", "role", "model", "prompt_version", "created_at", "declined")
    # A step that was asked again, of another model, has its last reply count.
    for call in rows.order_by("-late", "pk").values(*fields):
        steps[call["job"]][call["step"]] = dict(call)
    found: dict[int, list[Call]] = {}
    for job_id, questions in _questions_by_job(steps).items():
        found.update(_share_out(steps[job_id], list(questions.values())))
    return found


def _questions_by_job(job_ids: Collection[int]) -> dict[int, dict[int, list[Any]]]:
    ran = Finding.objects.filter(revision=OuterRef("pk")).exclude(outcome=Outcome.NOT_RUN)
    revisions = Revision.objects.filter(job__in=list(job_ids)).annotate(
        criticised=Exists(ran.exclude(agent__in=[CODE, judge.ROLE])),
        judged=Exists(ran.filter(agent=judge.ROLE)),
    )
    fields = ("pk", "job", "question", "generator", "refiner_model", "criticised", "judged")
    jobs: dict[int, dict[int, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for row in revisions.order_by("pk").values(*fields):
        jobs[row["job"]][row["question"]].append(row)
    return jobs


def _share_out(
    steps: dict[str, Call], questions: list[list[Any]]
) -> Iterator[tuple[int, list[Call]]]:
    """A job stores its questions in the order of their candidates' numbers."""
    names = {step.partition("/")[0] for step in steps} - {judge.ROLE}
    names -= {step.partition("/")[0] for step, call in steps.items() if call["declined"]}
    in_order = sorted(names, key=lambda name: [int(n) for n in re.findall("[0-9]+", name)])
    called = [rounds[0]["pk"] for rounds in questions if any(map(_took_a_call, rounds))]
    # Better to name no call than another question's.
    name_of = dict(zip(called, in_order, strict=True)) if len(called) == len(names) else {}
    for rounds in questions:
        name = name_of.get(rounds[0]["pk"])
        for number, revision in enumerate(rounds, 1):
            own = [call for step, call in steps.items() if _place(step) == (name, number)]
            own += [steps[judge.ROLE]] if revision["judged"] and judge.ROLE in steps else []
            yield revision["pk"], [_public(call) for call in own]


def _took_a_call(revision: Any) -> bool:
    return bool(
        revision["generator"] != RULES or revision["refiner_model"] or revision["criticised"]
    )


def _place(step: str) -> tuple[str, int]:
    """The candidate, and which of its wordings. A round's refiner writes the next one."""
    name, _, rest = step.partition("/")
    round_, _, role = rest.partition("/")
    return name, int(round_) + (role == refiner.ROLE) if round_.isdecimal() else 1


def _public(call: Call) -> Call:
    return {
        "role": "writer" if call["step"].endswith("/writer") else call["role"],
        "model": call["model"],
        "prompt_version": call["prompt_version"],
        "at": call["created_at"],
    }
