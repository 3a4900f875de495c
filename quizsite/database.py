"""Chooses the database, and has it ready before a command runs."""

from pathlib import Path
from typing import Any

import environ

from generation import environment
from generation.environment import ConfigError

SQLITE = "django.db.backends.sqlite3"
POSTGRESQL = "django.db.backends.postgresql"
# Mapped, since a request's connection starts with an empty cache.
_PRAGMAS = ("journal_mode=WAL", "synchronous=NORMAL", f"mmap_size={2**30}")


def database_settings(home: Path) -> dict[str, Any]:
    url = environment.text("DATABASE_URL")
    if url and not url.startswith(("postgres://", "postgresql://", "sqlite://")):
        raise ConfigError("DATABASE_URL must look like postgresql://USER:PASSWORD@HOST/NAME.")
    chosen: dict[str, Any] = (
        environ.Env.db_url_config(url) if url else {"ENGINE": SQLITE, "NAME": home / "quizsite.db"}
    )
    options = chosen.setdefault("OPTIONS", {})
    if chosen["ENGINE"] == POSTGRESQL:
        options.setdefault("pool", {"min_size": 1, "max_size": 10, "timeout": 10})
        chosen["CONN_HEALTH_CHECKS"] = True
    else:
        # An immediate transaction waits for the write lock; a deferred one fails half way.
        options |= {
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            "init_command": "; ".join(f"PRAGMA {each}" for each in _PRAGMAS),
        }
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
