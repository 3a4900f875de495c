from typing import Any

from django.core.management.base import CommandParser
from django.db import transaction

from generation.brief import parse_mix
from generation.runs.budget import dollars
from generation.runs.estimate import Estimate, estimate
from generation.runs.selection import select_chunks
from generation.runs.site_setup import site_brief, site_config
from generation.runs.starting import check_count, start_run
from quizsite.terminal.attending import take_if_needed
from quizsite.terminal.command import names, positive_int
from quizsite.terminal.run_command import RunCommand
from quizsite.terminal.sources import edition_for, text_of
from regulations.plurals import counted


class Command(RunCommand):
    help = "Write questions for a regulation, and wait for them"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "source", metavar="SOURCE", help="a slug, a file, a URL or celex:32016R0679"
        )
        parser.add_argument(
            "--only", action="append", default=[], metavar="LABEL", help='such as "Article 5"'
        )
        add = parser.add_argument
        add("--count", type=positive_int, metavar="N", help="how many questions in all")
        add("--types", type=names, default=[], metavar="T,T", help="question types, or all")
        add("--difficulty", default="", metavar="MIX", help="such as easy=1,medium=2,hard=1")
        add("--focus", type=names, default=[], metavar="F,F", help="which writers take part")
        add("--language", default="", metavar="L", help="of the questions, such as de")
        add("--audience", default="", metavar="TEXT", help="who will take them")
        add("--instructions", default="", metavar="TEXT", help="added to the house instructions")
        add("--syllabus", metavar="FILE", help="what the audience is taught, as text")
        add("--examples", metavar="FILE", help="questions whose style to follow, as text")
        add("--configuration", metavar="NAME", help="models that an editor has named")
        add("--profile", metavar="NAME", help="rigorous (the default) or fast")
        parser.add_argument("--concurrency", type=positive_int, metavar="N", help="jobs at once")
        parser.add_argument("--dry-run", action="store_true", help="estimate, and call no model")
        super().add_arguments(parser)

    def handle(self, **options: Any) -> None:
        config = site_config(options["model"], options["profile"], options["configuration"])
        brief = site_brief(
            types=options["types"],
            difficulty_mix=parse_mix(options["difficulty"]),
            focuses=options["focus"],
            syllabus=text_of(options["syllabus"]),
            examples=text_of(options["examples"]),
            **{name: options[name] for name in ("language", "audience", "instructions")},
        )
        check_count(options["count"])
        edition = edition_for(options["source"], brief.language)
        chunks = select_chunks(edition, options["only"])
        for warning in edition.warnings:
            self.note(f"Warning: {warning}")
        if not edition.is_current:
            self.note("Warning: this text is staged. `ingest --make-current` makes it current.")
        expected = estimate(chunks, config, brief, options["count"])
        if options["dry_run"]:
            if options["json"]:
                self.print_json({"estimate": expected.to_json(), "questions": [], "errors": []})
            else:
                self.say(_describe(expected))
            return
        with transaction.atomic():
            run = start_run(
                chunks,
                config,
                brief,
                count=options["count"],
                budget=self.budget(options),
                concurrency=options["concurrency"],
            )
            take_if_needed(run)
        self.note(f"{run} on {edition.regulation.slug}. {_describe(expected)}")
        self.wait_and_report(run, as_json=options["json"])


def _describe(expected: Estimate) -> str:
    size = f"{counted(expected.provisions, 'provision')} in {counted(expected.passages, 'passage')}"
    if not expected.calls:
        return f"{size}, rule-based: no model calls and no cost."
    models = ", ".join(dict.fromkeys(expected.models.values()))
    return (
        f"{size}, with {models}: about {expected.calls} calls, cost {dollars(expected.cost_usd)}; "
        f"if every draft needs refining, {expected.max_calls} calls, "
        f"cost {dollars(expected.max_cost_usd)}."
    )
