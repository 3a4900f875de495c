from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management.base import CommandParser

from quizsite import broker
from quizsite.terminal.command import stop_on_sigterm
from quizsite.terminal.service_command import ServiceCommand


class Command(ServiceCommand):
    help = "Run the web site, a worker and the scheduler together"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--no-worker", action="store_true", help="run the web site alone")

    def handle(self, host: str, port: int, no_worker: bool, **_: Any) -> None:
        from quizsite import serving

        broker.check_address()
        listener = serving.listen(host, port)
        settings.ALLOWED_HOSTS.append(host)
        if not User.objects.filter(is_staff=True).exists():
            self.note("Nobody can sign in yet: run `quizsite createsuperuser`.")
        stop_on_sigterm()
        self.say(f"Serving at {serving.url_of(listener)}/admin/ until Ctrl-C.")
        serving.serve(listener, with_worker=not no_worker)
