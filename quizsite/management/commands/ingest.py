from argparse import ArgumentTypeError
from datetime import date
from typing import Any

from django.core.management.base import CommandParser

from quizsite.terminal import changes_text
from quizsite.terminal.command import QuizsiteCommand
from quizsite.terminal.sources import ingest_source
from regulations import alignment_report, editions
from regulations.models import Edition
from regulations.refusals import Refused
from regulations.summaries import contents, edition_json
from review.amendments import impact, switching
from review.amendments.gaps import gaps_in


class Command(QuizsiteCommand):
    help = "Store a regulation"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("source", metavar="SOURCE", help="a file, a URL or celex:32016R0679")
        parser.add_argument("--slug", default="", help="the regulation's name in commands and URLs")
        parser.add_argument(
            "--make-current", action="store_true", help="replace the current text in its language"
        )
        parser.add_argument(
            "--from", dest="day", type=_day, metavar="DATE", help="do so on that day: 2031-03-01"
        )
        parser.add_argument(
            "--same-act", action="store_true", help="do so even if it seems to be another act"
        )
        parser.add_argument("--ocr", action="store_true", help="read a scan with Mistral OCR")
        parser.add_argument("--json", action="store_true", help="print the result as JSON")

    def handle(self, source: str, slug: str, ocr: bool, json: bool, **options: Any) -> None:
        if not options["make_current"] and (options["day"] or options["same_act"]):
            raise Refused("--from and --same-act go with --make-current.")
        editions.apply_due_dates()
        stored = ingest_source(source, slug, ocr=ocr)
        edition, slug = stored.edition, stored.edition.regulation.slug
        cautions = editions.cautions(edition)
        for warning in (*edition.warnings, *cautions):
            self.note(f"Warning: {warning}")
        if edition.doubt and options["make_current"] and not options["same_act"]:
            raise Refused(
                f"It seems to be another act, so it is staged and has replaced nothing. "
                f"{edition.doubt} If it is the same act, add --same-act; "
                "if not, give it a --slug of its own."
            )
        if edition.doubt:
            self.note(f"Warning: It seems to be another act. {edition.doubt}")
        changes, counts = None, {}
        if not edition.is_current:
            changes = editions.comparison(editions.current_beside(edition), edition)
            counts = impact.counts(impact.expected(edition))
        found = {
            **{f"{outcome}_questions": count for outcome, count in counts.items()},
            "doubt": edition.doubt,
            "cautions": cautions,
        }
        if options["make_current"]:
            switching.make_current(edition, None, options["day"], same_act=options["same_act"])
            for other in switching.scheduled(edition).exclude(pk=edition.pk):
                self.note(
                    f"Warning: {other.file_name} is set to become current on {other.current_from}. "
                    "Cancel that in the admin if it should not."
                )
        if json:
            found["current_from"] = edition.current_from and edition.current_from.isoformat()
            self.print_json(
                {
                    "slug": slug,
                    "title": edition.title,
                    "created": stored.created,
                    "edition": edition_json(edition),
                    "impact": changes and changes.to_json() | found,
                }
            )
            return
        verb = "Stored" if stored.created else "Already stored"
        self.say(f"{verb} as {slug}: {edition.title}, {contents(edition)}.")
        for line in alignment_report.in_words(edition):
            self.say(line)
        if changes:
            self.say(
                f"Compared with the text that {'was' if edition.is_current else 'is'} current:"
            )
            for line in changes_text.lists(changes):
                self.say(f"  {line}")
            self.say(
                "Questions: {outdated} outdated, {to_confirm} to be confirmed, "
                "{carried_over} carried over.".format(**counts)
            )
            self._say_state(edition)

    def _say_state(self, edition: Edition) -> None:
        if edition.current_from:
            self.say(f"It will become current on {edition.current_from}.")
        elif not edition.is_current:
            self.say("It is staged until --make-current.")
        else:
            self.say("It is now current.")
            if labels := [gap.chunk.label for gap in gaps_in(edition)]:
                self.say(f"Gaps in coverage, for `generate --only`: {', '.join(labels)}.")


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a date such as 2031-03-01") from None
