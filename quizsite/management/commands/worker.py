from argparse import SUPPRESS
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from django.db import connection

from generation.models.runs import SHARED_QUEUE
from quizsite import broker
from quizsite.terminal.command import positive_int
from quizsite.terminal.service_command import ServiceCommand


class Command(ServiceCommand):
    help = "Run a Celery worker alone"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--concurrency", type=positive_int, metavar="N", help="jobs at once")
        # For the worker that another command starts.
        parser.add_argument("--queue", default=SHARED_QUEUE, help=SUPPRESS)
        parser.add_argument("--follow-parent", action="store_true", help=SUPPRESS)

    def handle(self, concurrency: int | None, queue: str, follow_parent: bool, **_: Any) -> None:
        from generation.config import check_role_variables
        from generation.limits import rates
        from quizsite.working import run_worker

        # Otherwise this worker would pause every run that it is given a job of.
        rates.by_provider({}, {})
        check_role_variables()
        broker.check_address()
        connection.close()
        run_worker(
            concurrency or settings.CONCURRENCY,
            queue,
            follow_parent=follow_parent,
            tell=(lambda _: None) if follow_parent else self.note,
        )
