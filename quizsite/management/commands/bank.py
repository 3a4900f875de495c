from argparse import ArgumentParser
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

from django.core.management.base import CommandParser
from django.db import transaction
from pydantic import ValidationError

from generation.config import AgentConfig
from generation.models import AgentRun
from generation.runs.site_setup import site_config
from quizsite.terminal import bank_text
from quizsite.terminal.attending import take_if_needed
from quizsite.terminal.command import names, positive_int, refuse_in_one_line
from quizsite.terminal.run_command import RunCommand
from quizsite.terminal.sources import text_of
from regulations.editions import current_edition, find_regulation
from regulations.plurals import counted
from regulations.refusals import Conflict, Refused
from review.banks import editing, estimating, filling, plans, proposal_worker, proposing
from review.banks.membership import find_bank, find_objective
from review.banks.public import bank_json, banks_json
from review.banks.standing import unusable
from review.models import Bank, Objective


class Command(RunCommand):
    help = "Make a bank for an audience, propose its objectives, and fill it"

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)

        def action(name: str, about: str, *, spends: bool = False) -> ArgumentParser:
            own = actions.add_parser(name, help=about, description=about)
            refuse_in_one_line(own)
            if name not in ("list", "create"):
                own.add_argument("bank", metavar="BANK", help="its slug")
            if spends:
                self.add_run_arguments(own)
            else:
                own.add_argument("--json", action="store_true", help="print JSON")
            return own

        action("list", "list the banks")
        _add_goal(action("create", "make a bank, with no objectives yet"))
        add = action("propose", "propose objectives, and rank the provisions").add_argument
        add("--adopt", action="store_true", help="make them the bank's objectives")
        add("--existing", choices=[*map(str, proposing.Existing)], help="if it has some already")
        add("--no-model", action="store_true", help="by search alone, which costs nothing")
        add = action("objectives", "set the objectives from a file").add_argument
        add("file", metavar="FILE", help="JSON, as `show` or `propose` prints it")
        action("show", "show the objectives and their coverage")
        estimate = action("estimate", "what filling would cost and give; calls no model")
        estimate.add_argument("--model", metavar="P:M", help="provider:model for every role")
        pilot = action("pilot", "write ten questions to review first", spends=True)
        fill = action("fill", "write and translate what is missing", spends=True)
        for own in (estimate, pilot, fill):
            own.add_argument("--configuration", metavar="NAME", help="models named by an editor")
            own.add_argument("--profile", metavar="NAME", help="rigorous (the default) or fast")
        for own in (estimate, fill):
            own.add_argument("--objective", metavar="N", help="only this one, by number or id")

    def handle(self, action: str, json: bool, **options: Any) -> None:
        self._as_json = json
        if "bank" in options:
            options["bank"] = find_bank(options["bank"])
        if options.get("objective") is not None:
            options["objective"] = find_objective(options["objective"], options["bank"])
        getattr(self, f"_{action}")(**options)

    def _list(self, **_: Any) -> None:
        banks = banks_json(list(Bank.objects.all()), for_reviewer=True)
        self._print({"banks": banks}, [*map(bank_text.listed, banks)] or ["There is no bank yet."])

    def _create(self, name: str, audience: str, regulations: list[str], **options: Any) -> None:
        laws = [find_regulation(slug) for slug in regulations]
        bank = editing.create_bank(
            name,
            audience,
            laws,
            options["languages"] or [current_edition(law).language for law in laws[:1]],
            options["count"],
            syllabus=text_of(options["syllabus"]),
            types=options["types"],
            slug=options["slug"],
            user=None,
        )
        self._show(bank)
        self.note(f"Next: quizsite bank propose {bank.slug}")

    def _propose(self, bank: Bank, adopt: bool, existing: str | None, **options: Any) -> None:
        # Before a model is paid.
        if existing and not adopt:
            raise Refused("--existing needs --adopt.")
        if adopt and not existing and bank.objectives.exists():
            raise Conflict("The bank has objectives. Add --existing keep, or --existing replace.")
        proposal = proposing.request(bank, None, use_model=not options["no_model"], here=True)
        if proposal.is_open:
            self.note("Asking the model.")
            try:
                proposal_worker.consult(proposal.pk)
            finally:
                proposing.stop_waiting(proposal)
        if proposal.problem:
            self.note(f"Warning: this is search's proposal, and not a model's. {proposal.problem}")
        if adopt:
            proposing.adopt(proposal, existing=proposing.Existing(existing) if existing else None)
        data = proposing.as_json(proposal)
        self._print(data, bank_text.proposed(data))
        if adopt:
            self.note(f"Adopted. Next: quizsite bank estimate {bank.slug}")

    def _objectives(self, bank: Bank, file: str, **_: Any) -> None:
        try:
            given = plans.GivenObjectives.model_validate_json(text_of(file))
        except ValidationError as error:
            first = error.errors()[0]
            place = ".".join(map(str, first["loc"]))
            raise Refused(f"Cannot use {file}: {place}{place and ': '}{first['msg']}.") from None
        plans.set_given(bank, given.objectives)
        self._show(bank)

    def _show(self, bank: Bank, **_: Any) -> None:
        data = bank_json(bank)
        self._print(data, bank_text.in_full(data, unusable(bank)))

    def _estimate(self, bank: Bank, **options: Any) -> None:
        data = estimating.estimate(bank, _config(options), options["objective"]).to_json()
        self._print(data, bank_text.estimated(data))

    def _pilot(self, bank: Bank, **options: Any) -> None:
        self._spend(partial(filling.pilot, bank, None), options)

    def _fill(self, bank: Bank, objective: Objective | None, **options: Any) -> None:
        warnings = estimating.estimate(bank, _config(options), objective).warnings()
        self._spend(partial(filling.fill_gaps, bank, None, objective=objective), options, warnings)

    def _spend(
        self,
        start: Callable[..., list[AgentRun]],
        options: dict[str, Any],
        warnings: Iterable[str] = (),
    ) -> None:
        with ExitStack() as stack:

            @contextmanager
            def planning() -> Iterator[None]:
                """Then one transaction, so that no job is sent before its queue is chosen."""
                yield
                stack.enter_context(transaction.atomic())

            runs = start(config=_config(options), budget=self.budget(options), preparing=planning())
            take_if_needed(*runs)
        for warning in warnings:
            self.note(f"Warning: {warning}")
        self.note(f"Started {counted(len(runs), 'run')}.")
        self.wait_and_report(*runs, as_json=self._as_json)

    def _print(self, data: object, lines: Iterable[str]) -> None:
        if self._as_json:
            self.print_json(data)
        else:
            self.say("\n".join(lines))


def _add_goal(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("name", metavar="NAME")
    add("--audience", metavar="TEXT", required=True, help="who will take the questions")
    add("--regulations", type=_slugs, action="extend", metavar="SLUG,SLUG", required=True)
    add("--count", type=positive_int, metavar="N", required=True, help="in each language")
    about = "questions are written in the first; by default, that of the first regulation"
    add("--languages", type=names, action="extend", metavar="L,L", help=about)
    add("--syllabus", metavar="FILE", help="what the audience is taught, as text")
    add("--types", type=names, default=[], metavar="T,T", help="question types")
    add("--slug", default="", help="from the name by default")


def _slugs(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _config(options: dict[str, Any]) -> AgentConfig:
    return site_config(options["model"], options["profile"], options["configuration"])
