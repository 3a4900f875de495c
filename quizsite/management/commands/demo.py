from importlib.resources import files
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management.base import CommandParser
from django.db import connection, transaction

from generation.config import WRITERS, model_in_environment
from generation.drafts import RULES
from generation.models import AgentRun
from generation.runs import control, reports
from generation.runs.selection import select_chunks
from generation.runs.site_setup import site_config
from generation.runs.starting import start_run
from quizsite.accounts import roles
from quizsite.processes import stop_grace_seconds
from quizsite.terminal.attending import attend, take_if_needed
from quizsite.terminal.command import QuizsiteCommand, stop_on_sigterm
from quizsite.terminal.run_command import summary
from quizsite.terminal.sources import ingest_source
from regulations.models import Edition
from regulations.refusals import Refused
from regulations.summaries import contents

USERNAME = "demo"
SAMPLE = files("quizsite") / "sample" / "fictional-regulation.html"


class Command(QuizsiteCommand):
    help = "Load a file or the fictional sample, generate, print a login, and serve"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", nargs="?", metavar="FILE", help="a regulation, in any format")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, file: str | None, port: int, **_: Any) -> None:
        from quizsite import serving

        if settings.SECURE_SSL_REDIRECT:
            raise Refused(
                "`demo` would add a superuser and a sample to the site at QUIZSITE_PUBLIC_URL. "
                "Run it with none of that site's settings."
            )
        # The worker would refuse a bad one too, but only after the run has been stored.
        stop_grace_seconds()
        listener = serving.listen("127.0.0.1", port)
        stop_on_sigterm()
        edition = ingest_source(file or str(SAMPLE), summarise=False).edition
        self.say(f"Loaded {edition.title}: {contents(edition)}.")
        for warning in edition.warnings:
            self.note(f"Warning: {warning}")
        if not edition.runs.filter(kind=AgentRun.Kind.GENERATE).exclude(finished_at=None).exists():
            self._generate(edition)
        user, _created = User.objects.get_or_create(
            username=USERNAME, defaults={"is_staff": True, "is_superuser": True}
        )
        self.say(
            f"\n  URL:      {serving.url_of(listener)}/admin/\n  Username: {USERNAME}\n"
            f"  Password: {roles.set_generated_password(user)}\n\nServing until Ctrl-C."
        )
        if connection.vendor != "sqlite":
            self.note(f"The superuser {USERNAME} stays in this database; deactivate it after use.")
        serving.serve(listener, with_worker=True)

    def _generate(self, edition: Edition) -> None:
        # A key that happens to be in the environment is no reason for a demo to spend money.
        config = site_config(None if any(map(model_in_environment, WRITERS)) else RULES)
        unfinished = edition.runs.filter(
            kind=AgentRun.Kind.GENERATE, started_by=None, budget_usd=None, budget_tokens=None
        ).last()
        try:
            with transaction.atomic():
                if unfinished and unfinished.config["models"] == config.frozen()["models"]:
                    run = control.resume(unfinished.pk)
                else:
                    run = start_run(select_chunks(edition), config)
                take_if_needed(run)
        except Refused as reason:
            self.note(f"No questions were generated. {reason}")
            return
        if not attend(run):
            raise KeyboardInterrupt
        self.say("\n".join([summary(run), *reports.errors_of(run)[:3]]))
