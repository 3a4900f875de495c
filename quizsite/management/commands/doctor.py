import sys
from collections.abc import Iterator
from typing import Any

from django.core.management.base import CommandParser

from generation.runs.site_setup import site_config
from quizsite.terminal.command import QuizsiteCommand
from review import health


class Command(QuizsiteCommand):
    help = "Check the set-up, and download the embedding model"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--test", action="store_true", help="call each model with each key")

    def handle(self, test: bool, **_: Any) -> None:
        # A setting that cannot be read is bad input, as it is for every command.
        site_config()
        has_failed = False
        for check in _checks(test):
            self.say(f"{check.state:<6}{check.name}: {check.message}")
            has_failed |= check.state == "fail"
        if has_failed:
            sys.exit(1)


def _checks(call_providers: bool) -> Iterator[health.Check]:
    models, providers = health.models_and_providers()
    yield from (health.database(), health.broker(), health.workers(), models)
    for provider in providers:
        if provider.is_set_up or provider.models:
            yield health.of_provider(provider)
        if provider.is_set_up and call_providers:
            yield from health.tests_of(provider)
    yield health.duplicates(download=True)
