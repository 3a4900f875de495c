import contextlib
import time
from typing import Any

from django.db import connection

from quizsite import broker
from quizsite.terminal.command import stop_on_sigterm
from quizsite.terminal.service_command import ServiceCommand


class Command(ServiceCommand):
    help = "Resend stranded work, apply dates and tidy up, each when it is due"

    def handle(self, **_: Any) -> None:
        from generation.runs.database_thread import end_frozen_transactions
        from quizsite.scheduler import Scheduler

        broker.check_address()
        end_frozen_transactions()
        connection.close()
        stop_on_sigterm()
        with contextlib.suppress(KeyboardInterrupt), Scheduler():
            self.note("Scheduler started. Ctrl-C stops it.")
            while True:
                time.sleep(60)
