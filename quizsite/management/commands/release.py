from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterable
from datetime import date
from pathlib import Path
from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import CommandParser

from quizsite.terminal import release_text
from quizsite.terminal.command import QuizsiteCommand, refuse_in_one_line
from quizsite.terminal.failures import ProcessFailed
from regulations.refusals import NotFound
from review.banks.membership import find_bank
from review.exports.files import replacing
from review.models.releases import Release
from review.releases import describing, files, preview, reading, signing
from review.releases.comparing import Comparison
from review.releases.dossier import Dossier

_A_RELEASE = "its id, BANK/NAME, or a name that only one bank has used"


class Command(QuizsiteCommand):
    help = "Sign, list, verify or compare a bank's releases, or write a dossier"

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)

        def action(name: str, about: str, subject: str = "") -> ArgumentParser:
            own = actions.add_parser(name, help=about)
            refuse_in_one_line(own)
            if subject:
                about = _A_RELEASE if subject == "release" else "its slug"
                own.add_argument(subject, metavar=subject.upper(), help=about)
            own.add_argument("--json", action="store_true", help="print JSON")
            return own

        listing = action("list", "list the releases, newest first")
        listing.add_argument("bank", metavar="BANK", nargs="?")
        listing.add_argument("--on", metavar="DAY", type=_day, help="only the latest on that day")
        action("preview", "show what a release would hold, and what falls short", "bank")
        create = action("create", "sign a release, which can never be changed", "bank")
        create.add_argument("name", metavar="NAME")
        create.add_argument("--by", metavar="USERNAME", required=True, help="the editor who signs")
        create.add_argument("--statement", metavar="TEXT", required=True)
        create.add_argument("--acknowledge", action="store_true", help="sign despite shortfalls")
        create.add_argument("--seen", default="", help="from `preview`; refuse if it has changed")
        action("show", "show one release", "release")
        action("verify", "check what is stored against the checksum", "release")
        compare = action("compare", "show what has changed since a release", "release")
        compare.add_argument("to", metavar="OTHER", nargs="?", help="by default the bank now")
        dossier = action("dossier", "write the report and the data as a zip", "release")
        dossier.add_argument("-o", "--output", metavar="FILE", help="by default, named after it")

    def handle(self, action: str, json: bool, **options: Any) -> None:
        self._as_json = json
        if "release" in options:
            options["release"] = reading.find_release(options["release"])
        getattr(self, f"_{action}")(**options)

    def _list(self, bank: str | None, on: date | None, **_: Any) -> None:
        releases = reading.listed(find_bank(bank) if bank else None, on)
        found = describing.summaries(list(releases.order_by("-pk")))
        lines = [line for each in found for line in release_text.listed(each, on is not None)]
        nothing = f"No release had been signed by {on}." if on else "No release has been signed."
        self._print({"releases": found}, lines or [nothing])

    def _preview(self, bank: str, **_: Any) -> None:
        now = preview.of(find_bank(bank))
        data = now.to_json() | {"seen": now.seen}
        self._print(data, release_text.previewed(data))

    def _create(self, bank: str, name: str, by: str, statement: str, **options: Any) -> None:
        user = User.objects.filter(username=by).first() if by.isprintable() else None
        if user is None:
            raise NotFound(f"There is no user {by!r}; `quizsite adduser` creates one.")
        terms = {key: options[key] for key in ("acknowledge", "seen")}
        self._show(signing.sign(find_bank(bank), user, name, statement, **terms))

    def _show(self, release: Release, **_: Any) -> None:
        data = describing.in_full(release)
        self._print(data, release_text.in_full(data))

    def _verify(self, release: Release, **_: Any) -> None:
        damaged = files.damaged(release)
        data = {"checksum": release.checksum, "verified": not damaged, "damaged": damaged}
        self._print(data, [] if damaged else [f"It matches its checksum, {release.checksum}."])
        if damaged:
            raise ProcessFailed(f"No longer as signed: {', '.join(damaged)}. Restore a backup.")

    def _compare(self, release: Release, to: str | None, **_: Any) -> None:
        data = Comparison(release, reading.find_beside(release, to) if to else None).to_json()
        self._print(data, release_text.compared(data))

    def _dossier(self, release: Release, output: str | None, **_: Any) -> None:
        dossier = Dossier(release, with_record=True)
        path = Path(output or dossier.file_name)
        with replacing(path) as file:
            file.writelines(dossier.blocks())
        if warning := reading.warning(release):
            self.note(f"Warning: {warning}")
        if self._as_json:
            self.print_json({"file": str(path), "checksum": release.checksum})
        else:
            self.note(f"Wrote {path}.")

    def _print(self, data: object, lines: Iterable[str]) -> None:
        if self._as_json:
            self.print_json(data)
        else:
            for line in lines:
                self.say(line)


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a day, such as 2030-03-31") from None
