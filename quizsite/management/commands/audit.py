from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from generation.runs.site_setup import site_config
from quizsite.terminal.attending import take_if_needed
from quizsite.terminal.run_command import RunCommand
from regulations.editions import closest_edition, find_regulation
from regulations.parsing import read_file
from review.imports.auditing import audit_file


class Command(RunCommand):
    help = "Check existing questions; add nothing to the bank"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="questions, in any format that imports")
        parser.add_argument("--regulation", metavar="SLUG", help="check them against this law")
        parser.add_argument(
            "--language",
            metavar="L",
            help="which text to try first; by default each question's own",
        )
        parser.add_argument("--profile", metavar="NAME", help="rigorous (the default) or fast")
        super().add_arguments(parser)

    def handle(self, file: str, regulation: str | None, **options: Any) -> None:
        config = site_config(options["model"], options["profile"])
        edition = (
            closest_edition(find_regulation(regulation), options["language"])
            if regulation
            else None
        )
        audit = audit_file(
            read_file(file),
            Path(file).name,
            edition,
            config,
            by_language=not options["language"],
            budget=self.budget(options),
            on_saved=take_if_needed,
        )
        if audit.run:
            self.note(f"{audit.run}: up to four model calls for each question.")
            self.wait_and_report(audit.run, as_json=options["json"])
        else:
            self.report_audit(audit, as_json=options["json"])
