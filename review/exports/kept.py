"""The admin shows what a file lacks before it is downloaded, so it keeps the file for a day."""

from contextlib import suppress
from datetime import timedelta
from typing import IO

from django.contrib.auth.models import User
from django.core.files import File
from django.core.files.storage import default_storage
from django.utils import timezone

from regulations import stored_files
from review.exports.files import to_temporary_file, writing_to
from review.exports.writing import Order
from review.models import Export

KEPT_FOR = timedelta(days=1)
_FOLDER = "exports"


def make(order: Order) -> Export:
    # First, so that a storage that is away is found out before the export is in the log.
    clear_out()
    with writing_to("a temporary file"):
        export, file = to_temporary_file(order)
    with file:
        stored_files.put(_name(export), File(file))
    return export


def has_file(export: Export, user: User) -> bool:
    """For its maker alone, or the log would not say who has it."""
    is_fresh = timezone.now() - export.created_at < KEPT_FOR
    is_theirs = export.user_id == user.pk
    return is_theirs and is_fresh and stored_files.size_of(_name(export)) == export.size


def file_of(export: Export, user: User) -> IO[bytes] | None:
    """The caller closes it."""
    with suppress(FileNotFoundError):
        if has_file(export, user):
            return default_storage.open(_name(export))
    return None


def clear_out() -> None:
    stored_files.clear_out(_FOLDER, KEPT_FOR)


def _name(export: Export) -> str:
    return f"{_FOLDER}/{export.uid}"
