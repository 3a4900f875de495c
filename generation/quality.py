"""Figures that show whether a run's or a bank's questions give themselves away."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from django.db.models import Case, Count, Q, When
from django.db.models.fields.json import KT
from pydantic_core import from_json

from generation.agents import grader, lazy_student
from generation.checks.findings import Outcome, flaw_name
from generation.models import AgentRun, Finding, QuestionDraft, Revision
from generation.questions.multiple_choice import MultipleChoice, TrueFalse
from regulations.models import Regulation

DISCARDED = QuestionDraft.Status.DISCARDED


def of_run(run: AgentRun) -> dict[str, Any]:
    """Of the wordings that it put in the inbox, whatever reviewers have done to them since."""
    made = Revision.objects.filter(job__run=run).exclude(question__status=DISCARDED)
    last = dict(made.order_by("number").values_list("question", "pk"))
    discarded = QuestionDraft.objects.filter(job__run=run, status=DISCARDED).count()
    return _wordings(list(last.values())) | _spending([run], len(last), discarded)


def of_bank(regulation: Regulation | None = None) -> dict[str, Any]:
    """Of the accepted revisions. The cost is that of every run behind them."""
    questions, runs = (
        QuestionDraft.objects.all(),
        AgentRun.objects.exclude(kind=AgentRun.Kind.AUDIT),
    )
    if regulation:
        questions = questions.filter(provision__regulation=regulation)
        runs = runs.filter(edition__regulation=regulation)
    # As ranges, which an index answers; "is not null" makes SQLite read every question.
    live, written = questions.filter(live__gt=0).values("live"), questions.filter(job__gt=0)
    counts = written.aggregate(all=Count("pk"), lost=Count("pk", filter=Q(status=DISCARDED)))
    runs = runs.only("priced_cost_usd", "unpriced_calls")
    return _wordings(live) | _spending(runs, counts["all"] - counts["lost"], counts["lost"])


def _wordings(revision_ids: Iterable[Any]) -> dict[str, Any]:
    types: Counter[str] = Counter()
    positions, truths = Counter(dict.fromkeys("ABCD", 0)), Counter({"true": 0, "false": 0})
    longest = 0
    for kind, key, options in _keys(revision_ids):
        types[kind] += 1
        if kind == TrueFalse.type:
            truths["true" if key == "A" else "false"] += 1
        elif kind == MultipleChoice.type:
            texts = from_json(options)
            positions[key] += 1
            longest += len(texts.pop(key)) > max(map(len, texts.values()))
    findings = Finding.objects.filter(revision__in=revision_ids).order_by()
    failures = findings.filter(outcome=Outcome.FAILED).values_list("name", "revision")
    failed = Counter(flaw for flaw, _ in {(flaw_name(name), pk) for name, pk in failures})
    attempted = findings.filter(agent=lazy_student.ROLE).exclude(outcome=Outcome.NOT_RUN).count()
    return {
        "questions": types.total(),
        "types": dict(types.most_common()),
        "key_positions": {letter: _share(n, positions.total()) for letter, n in positions.items()},
        "true_false_keys": dict(truths),
        "longest_option_is_key": _share(longest, positions.total()),
        "gameable": _share(failed[grader.CHECK], attempted),
        "flaws": dict(sorted(failed.items(), key=lambda pair: (-pair[1], pair[0]))),
    }


def _keys(revision_ids: Iterable[Any]) -> Iterable[tuple[str, str, str]]:
    """Each one's type, key letter and options as JSON. Whole questions take far longer to read."""

    def part(name: str, *types: str) -> Case:
        return Case(When(type__in=types, then=KT(f"content__{name}")))

    key = part("correct_answer", MultipleChoice.type, TrueFalse.type)
    revisions = Revision.objects.filter(pk__in=revision_ids).order_by("pk")
    return revisions.values_list("type", key, part("options", MultipleChoice.type))


def _spending(runs: Iterable[AgentRun], reached_inbox: int, discarded: int) -> dict[str, Any]:
    costs = [run.cost_usd for run in runs]
    total = None if None in costs else float(sum(cost or 0 for cost in costs))
    return {
        "reached_inbox": reached_inbox,
        "discarded": discarded,
        "cost_usd": total,
        "cost_per_question_usd": round(total / reached_inbox, 6)
        if total is not None and reached_inbox
        else None,
    }


def _share(count: int, total: int) -> dict[str, Any]:
    """With nothing to measure the share is None, which is not the same as none found."""
    return {"count": count, "of": total, "share": round(count / total, 4) if total else None}
