"""The folder that holds the embedded database, the queue, uploads and the generated secret."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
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
        _close_if_new(home)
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
        try:
            if not (path.exists() and path.read_text()):
                path.touch(mode=0o600)
                path.write_text(secrets.token_urlsafe(48))
            made = path.read_text()
        except OSError as error:
            raise ConfigError(
                f"Cannot use {path} ({error.strerror}); "
                "run as the user who owns it, or set QUIZSITE_SECRET_KEY."
            ) from None
    redaction.remember(made)
    return made


def _close_if_new(home: Path) -> None:
    """An empty folder was made for us, by `mkdir` or as a volume. Any other is left as it is."""
    with suppress(PermissionError):
        if not any(home.iterdir()):
            home.chmod(0o700)
