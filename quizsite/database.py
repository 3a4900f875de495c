"""Chooses the database, and has it ready before a command runs."""

import re
import sqlite3
from pathlib import Path
from typing import Any

import environ

from generation import environment
from generation.environment import ConfigError

SQLITE = "django.db.backends.sqlite3"
POSTGRESQL = "quizsite.postgresql"
# How long to wait for SQLite's write lock, or for one of the pool's connections.
PATIENCE_SECONDS = 30
_DEFAULT_POOL = 10
_LEAST_POOL = 3
# The first with RETURNING.
_OLDEST_SQLITE = (3, 35)
_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=NORMAL",
    # Mapped, since a request's connection starts with an empty cache.
    f"mmap_size={2**30}",
    # Otherwise the log keeps the size of the largest import for as long as the site is up.
    f"journal_size_limit={2**24}",
)
# DATABASE_URL can overrule each. A server that has vanished is noticed within a minute.
_LIBPQ_DEFAULTS = {
    "fallback_application_name": "quizsite",
    "connect_timeout": 5,
    "keepalives_idle": 30,
    "keepalives_interval": 10,
    "keepalives_count": 3,
    "tcp_user_timeout": 60_000,
}
_SQLITE_CORRUPT = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
_BAD_URL = (
    "DATABASE_URL must look like postgresql://USER:PASSWORD@HOST/NAME, "
    "with any / ? # or @ in the password percent-encoded."
)


def database_settings(home: Path) -> dict[str, Any]:
    url = environment.text("DATABASE_URL")
    embedded: dict[str, Any] = {"ENGINE": SQLITE, "NAME": home / "quizsite.db"}
    chosen = _parsed(url) if url else embedded
    options, connections = chosen.get("OPTIONS", {}), pool_size()
    if chosen["ENGINE"] == SQLITE:
        if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            raise ConfigError(
                f"This Python has SQLite {sqlite3.sqlite_version}, and Quizsite needs 3.35 or "
                "later. Use a newer Python, or PostgreSQL through DATABASE_URL."
            )
        # An immediate transaction waits for the write lock; a deferred one fails half way.
        options |= {
            "transaction_mode": "IMMEDIATE",
            "timeout": PATIENCE_SECONDS,
            "init_command": "; ".join(f"PRAGMA {each}" for each in _PRAGMAS),
        }
        return chosen | {"OPTIONS": options}
    pool = {"min_size": 1, "max_size": connections}
    return chosen | {"ENGINE": POSTGRESQL, "OPTIONS": _LIBPQ_DEFAULTS | {"pool": pool} | options}


def pool_size() -> int:
    """The most connections that one process has."""
    size = environment.number("QUIZSITE_DATABASE_POOL", _DEFAULT_POOL)
    if size < _LEAST_POOL:
        raise ConfigError(f"QUIZSITE_DATABASE_POOL is {size}; use {_LEAST_POOL} or more.")
    return size


def _parsed(url: str) -> dict[str, Any]:
    if not url.startswith(("postgres://", "postgresql://", "sqlite://")):
        raise ConfigError(_BAD_URL)
    try:
        chosen: dict[str, Any] = environ.Env.db_url_config(url)
    except ValueError:
        # Its message may hold a part of the password.
        raise ConfigError(_BAD_URL) from None
    # So might later ones, if a character of the password has ended the host early.
    if chosen["ENGINE"] != SQLITE and re.match(r"\w+://[^/@]*:[^/?@]*[/?][^?=]*@", url):
        raise ConfigError(_BAD_URL)
    return chosen


def prepare(*, migrate: bool) -> None:
    """An embedded database is migrated on demand. A server's is left to its operator."""
    from django.conf import settings
    from django.core.management import call_command
    from django.db import connection
    from django.db.migrations.executor import MigrationExecutor

    from quizsite import home

    with home.locked(settings.HOME):
        if not migrate:
            return
        executor = MigrationExecutor(connection)
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return
        if connection.vendor != "sqlite":
            raise ConfigError("The database is not up to date: run `quizsite migrate`.")
        call_command("migrate", verbosity=0, skip_checks=True)


def is_corrupt(error: Exception) -> bool:
    return getattr(error.__cause__, "sqlite_errorname", "").startswith(_SQLITE_CORRUPT)


def describe(error: Exception) -> str:
    """In one line, with the way out of a corrupt SQLite file."""
    advice = ". Move quizsite.db and its -wal and -shm files aside, and restore a backup."
    return " ".join(str(error).split()) + (advice if is_corrupt(error) else "")
