"""The folder that holds the embedded database, the queue, uploads and the generated secret."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import platformdirs
from django.core.files import locks

from generation import environment, redaction
from generation.environment import ConfigError


def location() -> Path:
    chosen = environment.text("QUIZSITE_HOME")
    return (
        Path(chosen).expanduser().resolve() if chosen else platformdirs.user_data_path("quizsite")
    )


@contextmanager
def locked(home: Path) -> Iterator[None]:
    """Creates the folder, and lets one process at a time set things up in it."""
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        file = (home / "setup.lock").open("ab")
    except OSError as error:
        raise ConfigError(
            f"Cannot use {home} for data ({error.strerror}); set QUIZSITE_HOME to another folder."
        ) from None
    with file:
        locks.lock(file, locks.LOCK_EX)
        yield


@cache
def secret(home: Path) -> str:
    path = home / "secret"
    with locked(home):
        path.touch(mode=0o600)
        if not path.read_text():
            path.write_text(secrets.token_urlsafe(48))
        made = path.read_text()
    redaction.remember(made)
    return made
