"""Tells from file names alone that no migration is due, which saves loading them all."""

import pkgutil
from collections.abc import Iterator
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from quizsite import home


def may_be_pending() -> bool:
    # Under the lock, or another process could have recorded them all and not yet made the roles.
    with home.locked(settings.HOME):
        applied = MigrationRecorder(connection).applied_migrations()
    return any(migration not in applied for migration in _on_disk())


def _on_disk() -> Iterator[tuple[str, str]]:
    for app in apps.get_app_configs():
        for module in pkgutil.iter_modules([str(Path(app.path) / "migrations")]):
            yield app.label, module.name
