import socket
import sys
from typing import Any

from django.core.management.base import CommandParser

from generation.runs.housekeeping import living_workers
from quizsite.terminal.command import QuizsiteCommand
from review.models.chores import Chore


class Command(QuizsiteCommand):
    help = "Exit with 0 if a worker on this host, or a scheduler, shows signs of life"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("process", choices=["worker", "scheduler"])

    def handle(self, process: str, **_: Any) -> None:
        if process == "worker":
            host = socket.gethostname()
            process = f"worker on {host}"
            is_alive = living_workers().filter(name__endswith=f"@{host}").exists()
        else:
            is_alive = Chore.scheduler_is_alive()
        if not is_alive:
            self.note(f"quizsite: No {process} shows signs of life.")
            sys.exit(1)
        self.say(f"A {process} is alive.")
