"""What the commands that start runs share: the budget's flags, waiting, and the report."""

import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from typing import Any

from django.core.management.base import CommandParser
from django.db.models import Count, Q

from generation.audit.audits import audit_json
from generation.config import ROLES, WRITERS
from generation.journal import CallOutcome
from generation.models import AgentCall, AgentRun, Audit, QuestionDraft
from generation.runs import control, reports
from generation.runs.budget import Budget, dollars
from quizsite.processes import stop_grace_seconds
from quizsite.terminal.attending import attend
from quizsite.terminal.audit_text import describe_audit
from quizsite.terminal.command import QuizsiteCommand, positive_int, stop_on_sigterm, usd
from regulations.plurals import counted
from review.questions import json_of

_MAX_ERRORS_SHOWN = 10


class RunCommand(QuizsiteCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        self.add_run_arguments(parser)

    def add_run_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--model", metavar="P:M", help="provider:model for every role")
        parser.add_argument("--budget", type=usd, metavar="USD", help="pause at this total cost")
        parser.add_argument(
            "--token-budget",
            type=positive_int,
            metavar="N",
            help="pause at this many tokens in all",
        )
        parser.add_argument("--json", action="store_true", help="print the result as JSON")

    def execute(self, *args: Any, **options: Any) -> str | None:
        # The worker would refuse a bad one too, but only after the run has been stored.
        stop_grace_seconds()
        return super().execute(*args, **options)

    def budget(self, options: dict[str, Any]) -> Budget:
        return Budget(options["budget"], options["token_budget"])

    def wait_and_report(self, run: AgentRun, *others: AgentRun, as_json: bool) -> None:
        """`others` were ordered with it."""
        runs = [run, *others]
        stop_on_sigterm()
        attend(*runs)
        if run.kind == AgentRun.Kind.AUDIT:
            self.report_audit(run.audit, as_json=as_json)
            return
        if as_json:
            described = list(map(reports.run_json, runs))
            self.print_json({"run": described[0], "runs": described, **_results(runs)})
        else:
            self.say("\n".join(map(summary, runs)))
        self.exit_by_outcome(*runs)

    def report_audit(self, audit: Audit, *, as_json: bool) -> None:
        report = audit_json(audit)
        if as_json:
            self.print_json(report)
        else:
            self.say(describe_audit(report))
        if audit.run:
            self.exit_by_outcome(audit.run)
        if report["skipped"]:
            self.note(f"{len(report['skipped'])} questions could not be read.")
            sys.exit(1)

    def exit_by_outcome(self, *runs: AgentRun) -> None:
        for run in runs:
            self._note_outcome(run)
        if any(run.status != AgentRun.Status.COMPLETED for run in runs):
            sys.exit(1)

    def _note_outcome(self, run: AgentRun) -> None:
        errors = reports.errors_of(run)
        if missing := reports.shortfall(run):
            self.note(
                run.message if run.finished_at else f"Shortfall so far: {missing} of {run.count}."
            )
        for error in errors[:_MAX_ERRORS_SHOWN]:
            self.note(error)
        if len(errors) > _MAX_ERRORS_SHOWN:
            self.note(f"The run's page lists {len(errors) - _MAX_ERRORS_SHOWN} more errors.")
        if control.can_resume(run):
            self.note(f"To go on from the stored calls: quizsite resume {run.uid.hex[:8]}")


def _results(runs: Sequence[AgentRun]) -> dict[str, list[Any]]:
    results: dict[str, list[Any]] = {"questions": [], "discarded": [], "skipped": [], "errors": []}
    is_discarded = Q(status=QuestionDraft.Status.DISCARDED)
    for run in runs:
        keys = reports.questions_of(run).values_list("pk", flat=True)
        results["questions"] += json_of(keys.exclude(is_discarded), "latest")
        results["discarded"] += json_of(keys.filter(is_discarded), "latest")
        results["skipped"] += reports.skips_of(run)
        results["errors"] += reports.errors_of(run)
    return results


def summary(run: AgentRun) -> str:
    counts = reports.question_counts(run)
    kind = "rule-based question" if run.is_rule_based else "question"
    parts = [f"{counted(counts['pending'], kind)} in the inbox"]
    parts += [f"{counts[name]} {name}" for name in ("accepted", "discarded") if counts[name]]
    if not run.is_rule_based:
        tokens = run.input_tokens + run.output_tokens
        parts.append(
            f"{counted(run.calls, 'call')}, {tokens:,} tokens, cost {dollars(run.cost_usd)}"
        )
    parts += _fallbacks_used(run)
    return f"{run} {run.get_status_display().lower()}: {'; '.join(parts)}."


def _fallbacks_used(run: AgentRun) -> list[str]:
    is_fallback = Q(pk__in=[])
    for role, model in run.config.get("fallbacks", {}).items():
        # A focus that an editor has added is written by the conceptual writer's models.
        roles = Q(role=role) | ~Q(role__in=ROLES) if role == WRITERS[0] else Q(role=role)
        is_fallback |= roles & Q(model=model)
    answered = AgentCall.objects.filter(is_fallback, job__run=run, outcome=CallOutcome.OK)
    counts = answered.order_by("model").values_list("model").annotate(Count("pk"))
    return [f"the fallback {model} answered {counted(number, 'call')}" for model, number in counts]
