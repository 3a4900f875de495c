from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from quizsite.terminal.backup_text import (
    contents,
    exit_if_incomplete,
    failing_in_one_line,
    file_path,
)
from quizsite.terminal.command import QuizsiteCommand, stop_on_sigterm


class Command(QuizsiteCommand):
    help = "Save the database and the uploads in one file"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=file_path, help="such as site.zip")
        parser.add_argument("--overwrite", action="store_true", help="replace FILE if it exists")

    def handle(self, file: Path, overwrite: bool, **_: Any) -> None:
        from quizsite.backups.saving import back_up

        stop_on_sigterm()
        with failing_in_one_line("No backup was made"):
            saved = back_up(file, overwrite=overwrite)
        for name in saved.strays:
            self.note(f"Left out {name!r}, which is not one of Quizsite's uploads.")
        self.say(f"Saved {contents(saved.manifest)}, in {file}.")
        exit_if_incomplete(saved.manifest)
