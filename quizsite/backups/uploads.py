"""Copies uploads out of the storage and back into it, through Django's storage API alone."""

import hashlib
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import IO

from django.core.files import File
from django.core.files.storage import default_storage

from quizsite.backups import archive
from quizsite.backups.manifest import Member

# Kept exports and previews of imports last a day, and the trial files of `doctor` a moment.
LEFT_OUT = {"exports", "imports", "checks"}


def names(folder: str = "") -> Iterator[str]:
    try:
        folders, files = default_storage.listdir(folder)
    except FileNotFoundError:
        return
    prefix = folder and f"{folder}/"
    # A hidden file is one that is still being written, or the operating system's own.
    yield from (prefix + name for name in sorted(files) if name and not name.startswith("."))
    for name in sorted(folders):
        if prefix + name not in LEFT_OUT and not name.startswith(".") and name != "lost+found":
            yield from names(prefix + name)


def save(writer: archive.Writer, name: str) -> Member | None:
    """None if it has been deleted since it was listed."""
    try:
        file = default_storage.open(name)
    except FileNotFoundError:
        return None
    with file:
        return writer.add(archive.upload_member(name), file.chunks(archive.PIECE_BYTES))


@contextmanager
def undone_on_failure() -> Iterator[ExitStack]:
    """What `put_back` adds to the stack is run only if the block fails."""
    with ExitStack() as undoing:
        yield undoing
        undoing.pop_all()


def put_back(reader: archive.Reader, undoing: ExitStack) -> None:
    """Files that the backup lacks are left alone, since another site may share the storage."""
    for name, member in reader.manifest.uploads.items():
        if not default_storage.exists(name):
            undoing.callback(default_storage.delete, name)
        elif _digest(name) == member.sha256:
            continue
        else:
            earlier = undoing.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
            with default_storage.open(name) as file:
                shutil.copyfileobj(file, earlier)
            undoing.callback(_write, name, earlier, earlier.tell())
        with reader.upload(name) as file:
            _write(name, file, member.size)


def _digest(name: str) -> str:
    digest = hashlib.sha256()
    with default_storage.open(name) as file:
        for piece in file.chunks(archive.PIECE_BYTES):
            digest.update(piece)
    return digest.hexdigest()


def _write(name: str, source: IO[bytes], size: int) -> None:
    source.seek(0)
    content = File(source, name)
    # Otherwise Django would look for a file of the member's name in the working folder.
    content.size = size
    default_storage.delete(name)
    if (other := default_storage.save(name, content)) != name:
        default_storage.delete(other)
        raise OSError(f"the storage would not keep the name {name}")
