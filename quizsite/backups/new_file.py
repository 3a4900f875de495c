"""A private file that appears under its name only once all of it is on the disk."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from regulations.refusals import Refused


@contextmanager
def new_file(path: Path, *, overwrite: bool) -> Iterator[IO[bytes]]:
    try:
        if path.exists() and not path.is_file():
            raise Refused(f"{path} is not a file. Name one, as in {path / 'site.zip'}.")
        if path.exists() and not overwrite:
            raise _exists(path)
        descriptor, name = tempfile.mkstemp(".partial", ".quizsite-", path.parent)
    except OSError as error:
        raise Refused(f"Cannot write {path}: {error.strerror}.") from None
    partial = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        if not overwrite:
            _claim(path, partial)
        partial.replace(path)
        _sync_folder(path.parent)
    finally:
        partial.unlink(missing_ok=True)


def _claim(path: Path, partial: Path) -> None:
    """Another backup may have taken the name in the meantime."""
    try:
        path.hardlink_to(partial)
    except OSError:
        # Some file systems have no links, and are left to the rename.
        if path.exists():
            raise _exists(path) from None


def _sync_folder(folder: Path) -> None:
    # Not every system can.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _exists(path: Path) -> Refused:
    return Refused(f"{path} exists. Choose another name, or add --overwrite.")
