"""What is done with the storage of uploads, in the way that every Django storage allows.

A missing file raises FileNotFoundError, and a storage that is away StorageUnavailable.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from uuid import uuid4

from django.core.files import File
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.utils import timezone

from regulations.refusals import StorageUnavailable

logger = logging.getLogger(__name__)


def read(name: str) -> bytes:
    with default_storage.open(name) as file:
        return bytes(file.read())


def put(name: str, content: "File[bytes] | bytes") -> None:
    """For a name that only ever has one content, so that it is no matter who writes it first."""
    file = ContentFile(content) if isinstance(content, bytes) else content
    if (copy := default_storage.save(name, file)) != name:
        # This storage overwrites nothing, and someone else was quicker.
        default_storage.delete(copy)


def size_of(name: str) -> int | None:
    try:
        return default_storage.size(name)
    except FileNotFoundError:
        return None


def names_in(folder: str) -> list[str]:
    try:
        return [f"{folder}/{name}" for name in default_storage.listdir(folder)[1]]
    except FileNotFoundError:
        return []


def is_older(name: str, age: timedelta) -> bool:
    return default_storage.get_modified_time(name) < timezone.now() - age


def clear_out(folder: str, age: timedelta) -> None:
    for name in names_in(folder):
        # Another request may be doing the same.
        with suppress(FileNotFoundError):
            if is_older(name, age):
                default_storage.delete(name)


@contextmanager
def tidying() -> Iterator[None]:
    """Work that is done must not look failed because a file that it no longer needs is left."""
    try:
        yield
    except StorageUnavailable as error:
        logger.warning("A file that is no longer needed stays. %s", error)


def try_out() -> str:
    """Writes, reads, lists and deletes a small file, and says where."""
    name = f"checks/{uuid4().hex}"
    put(name, name.encode())
    try:
        works = size_of(name) and name in names_in("checks") and read(name) == name.encode()
    finally:
        default_storage.delete(name)
    if not works:
        raise StorageUnavailable(f"A file that was put in {default_storage} did not come back.")
    return str(default_storage)
