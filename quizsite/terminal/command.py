"""What Quizsite's commands share."""

import json
import signal
import sys
from argparse import ArgumentParser, ArgumentTypeError
from decimal import Decimal, InvalidOperation
from typing import Any, NoReturn

from django.core.management.base import BaseCommand, CommandParser

from quizsite.terminal.failures import ProcessFailed
from regulations.refusals import Refused


class QuizsiteCommand(BaseCommand):
    requires_system_checks = []
    suppressed_base_arguments = {
        "--version", "--verbosity", "--settings", "--pythonpath", "--traceback", "--no-color",
        "--force-color",
    }  # fmt: skip

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        refuse_in_one_line(parser)
        return parser

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except ProcessFailed as error:
            self.note(f"quizsite: {error}")
            sys.exit(1)

    def say(self, text: str) -> None:
        self.stdout.write(printable(text))
        self.stdout.flush()

    def note(self, text: str) -> None:
        self.stderr.write(printable(text), style_func=str)

    def print_json(self, data: object) -> None:
        # Escaped, where the terminal's encoding could not carry the law's characters.
        is_utf8 = (getattr(self.stdout, "encoding", None) or "utf-8").lower() == "utf-8"
        self.stdout.write(json.dumps(data, ensure_ascii=not is_utf8, indent=2))


def refuse_in_one_line(parser: ArgumentParser) -> None:
    def error(message: str) -> NoReturn:
        raise Refused(f"{message} (see `{parser.prog} --help`)")

    parser.error = error  # type: ignore[method-assign]


def printable(text: str) -> str:
    """A law's or a model's words must not be able to drive the terminal."""
    return "".join(character for character in text if character.isprintable() or character == "\n")


def stop_on_sigterm() -> None:
    """Makes `kill` as orderly as Ctrl-C."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)


def positive_int(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def names(text: str) -> list[str]:
    return text.lower().replace(",", " ").split()


def usd(text: str) -> Decimal:
    try:
        return Decimal(text.removeprefix("$"))
    except InvalidOperation:
        raise ArgumentTypeError(f"{text!r} is not an amount of dollars, such as 2.50") from None
