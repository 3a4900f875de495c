"""The `quizsite` command: Django's own, with a database made ready and errors in one line."""

import gc
import os
import sys
from importlib import import_module
from typing import NoReturn

from django.conf import settings
from django.db import DatabaseError, OperationalError
from django.utils.module_loading import import_string

from generation.environment import ConfigError
from generation.redaction import redact
from quizsite.terminal.overview import overview
from regulations.chunks import UnreadableFile
from regulations.refusals import Refused, StorageUnavailable

# These only read files, so they do not wait for Django's apps to load.
_NEED_NO_APPS = {"parse", "diff"}
_NEED_NO_DATABASE = {
    "help", "check", "diffsettings", "findstatic", "collectstatic",
    "makemessages", "compilemessages",
}  # fmt: skip
_MANAGE_MIGRATIONS = {
    "migrate", "makemigrations", "showmigrations", "sqlmigrate", "dbshell",
    "backup", "restore", "doctor",
}  # fmt: skip


def main() -> None:
    # By default the collector runs hundreds of times during the imports alone.
    gc.set_threshold(20_000)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "quizsite.settings")
    try:
        _run(sys.argv[1:] or ["--help"])
    except StorageUnavailable as error:
        _exit(str(error), 1)
    except (ConfigError, Refused, UnreadableFile) as error:
        _exit(str(error), 2)
    except DatabaseError as error:
        from quizsite import database

        if not (isinstance(error, OperationalError) or database.is_corrupt(error)):
            raise
        _exit(f"Cannot use the database: {database.describe(error)}", 1)
    except KeyboardInterrupt:
        _exit("Interrupted.", 1)
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would complain again when it flushes.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)


def _run(arguments: list[str]) -> None:
    name = arguments[0]
    if name in ("--version", "version"):
        from importlib import metadata

        print(metadata.version("quizsite"))
    elif name in ("--help", "-h"):
        _read_settings()
        print(overview())
    elif name in _NEED_NO_APPS:
        _read_settings()
        command = import_module(f"quizsite.management.commands.{name}").Command()
        command.run_from_argv(["quizsite", *arguments])
    else:
        _run_with_apps(name, arguments)


def _read_settings() -> None:
    """Loads `.env`, refuses a bad setting and sets up the log, as `django.setup` would."""
    if settings.LOGGING_CONFIG:
        import_string(settings.LOGGING_CONFIG)(settings.LOGGING)


def _run_with_apps(name: str, arguments: list[str]) -> None:
    import django
    from django.core.management import execute_from_command_line, get_commands

    from quizsite import database

    django.setup()
    if name != "help" and name not in get_commands():
        raise Refused(f"Unknown command {name!r}; `quizsite --help` lists them.")
    if name not in _NEED_NO_DATABASE and not {"--help", "-h"} & set(arguments):
        from quizsite.pending_migrations import may_be_pending

        database.prepare(migrate=False)
        if name not in _MANAGE_MIGRATIONS and may_be_pending():
            database.prepare(migrate=True)
    # What has been imported stays, so the collector need not go through it again, or at exit.
    gc.freeze()
    execute_from_command_line(["quizsite", *arguments])


def _exit(message: str, status: int) -> NoReturn:
    one_line = "".join(filter(str.isprintable, " ".join(redact(message).split())))
    print(f"quizsite: {one_line}", file=sys.stderr)
    sys.exit(status)
