"""The `quizsite` command: Django's own, with a database made ready and errors in one line."""

import gc
import os
import sys
from importlib import import_module, metadata
from typing import NoReturn

import django
from django.core.management import execute_from_command_line, get_commands
from django.db import OperationalError

from generation.environment import ConfigError
from quizsite import database
from regulations.chunks import UnreadableFile
from regulations.refusals import Refused

COMMANDS = (
    "demo", "serve", "worker", "parse", "diff", "ingest", "generate", "resume",
    "audit", "report", "import", "export", "record", "mcp", "adduser", "apikey", "doctor",
)  # fmt: skip
_NEED_NO_DATABASE = {
    "help", "parse", "diff", "check", "diffsettings", "findstatic", "collectstatic",
}  # fmt: skip
_MANAGE_MIGRATIONS = {
    "migrate", "makemigrations", "showmigrations", "sqlmigrate", "dbshell", "restore",
}  # fmt: skip


def main() -> None:
    # By default the collector runs hundreds of times during the imports alone.
    gc.set_threshold(20_000)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "quizsite.settings")
    try:
        _run(sys.argv[1:] or ["--help"])
    except (ConfigError, Refused, UnreadableFile) as error:
        _exit(str(error), 2)
    except OperationalError as error:
        _exit(f"Cannot use the database: {error}", 1)
    except KeyboardInterrupt:
        _exit("Interrupted.", 1)
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would complain again when it flushes.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)


def _run(arguments: list[str]) -> None:
    name = arguments[0]
    if name in ("--version", "version"):
        print(metadata.version("quizsite"))
        return
    django.setup()
    if name in ("--help", "-h"):
        print(_overview())
        return
    if name != "help" and name not in get_commands():
        raise Refused(f"Unknown command {name!r}; `quizsite --help` lists them.")
    if name not in _NEED_NO_DATABASE and not {"--help", "-h"} & set(arguments):
        database.prepare(migrate=name not in _MANAGE_MIGRATIONS)
    execute_from_command_line(["quizsite", *arguments])


def _overview() -> str:
    lines = ["usage: quizsite COMMAND [options]", ""]
    for name in COMMANDS:
        lines.append(
            f"  {name:<10}{import_module(f'quizsite.management.commands.{name}').Command.help}"
        )
    lines += [
        "",
        "`quizsite COMMAND --help` gives the options; `quizsite help` adds Django's commands.",
    ]
    return "\n".join(lines)


def _exit(message: str, status: int) -> NoReturn:
    one_line = "".join(filter(str.isprintable, " ".join(message.split())))
    print(f"quizsite: {one_line}", file=sys.stderr)
    sys.exit(status)
