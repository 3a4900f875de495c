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
    help = "Put a backup into this site, on either database"

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("file", metavar="FILE", type=file_path, help="a file that `backup` made")
        add("--replace", action="store_true", help="delete the data that the site holds now")
        add("--resume", action="store_true", help="let unfinished runs go on, and not pause them")
        add("--mend", action="store_true", help="change text that PostgreSQL cannot store")
        add("--check", action="store_true", help="only check that the file is whole")

    def handle(self, file: Path, replace: bool, resume: bool, mend: bool, **options: Any) -> None:
        from quizsite.backups import restoring

        if options["check"]:
            manifest = restoring.check(file)
            self.say(f"{file} is whole, and holds {contents(manifest)}.")
            exit_if_incomplete(manifest)
            return
        stop_on_sigterm()
        with failing_in_one_line("Nothing was restored, and the site is as it was"):
            restored = restoring.restore(file, replace=replace, resume=resume, mend=mend)
        for finding in restored.mended:
            self.note(f"Mended: {finding}.")
        self.say(f"Restored {contents(restored.manifest)}.")
        for run in restored.under_way:
            paused = f"is paused; `quizsite resume {run.uid.hex[:8]}` finishes it"
            self.say(f"{run} {'goes on when a worker starts' if resume else paused}.")
        exit_if_incomplete(restored.manifest)
