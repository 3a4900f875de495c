"""What `backup` and `restore` say."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC
from pathlib import Path
from typing import TYPE_CHECKING

from django.db import DatabaseError

from quizsite import database
from regulations.plurals import counted
from regulations.refusals import Refused

if TYPE_CHECKING:
    from quizsite.backups.manifest import Manifest


def file_path(text: str) -> Path:
    if text in ("", "-"):
        raise Refused("Name a file, as in site.zip. A backup cannot go through a pipe.")
    return Path(text)


def contents(manifest: "Manifest") -> str:
    questions = manifest.tables.get("generation_questiondraft")
    return (
        f"{counted(questions.rows if questions else 0, 'question')} "
        f"({counted(manifest.rows, 'row')}) and {counted(len(manifest.uploads), 'uploaded file')}, "
        f"as of {manifest.created_at.astimezone(UTC):%Y-%m-%d %H:%M} UTC"
    )


def exit_if_incomplete(manifest: "Manifest") -> None:
    if manifest.missing:
        print(
            f"quizsite: The backup lacks {counted(len(manifest.missing), 'original file')} that "
            f"the storage did not have, such as {manifest.missing[0]!r}. Check QUIZSITE_HOME and "
            "QUIZSITE_STORAGE_URL where it was made.",
            file=sys.stderr,
        )
        sys.exit(1)


@contextmanager
def failing_in_one_line(outcome: str) -> Iterator[None]:
    """For a full disk, a corrupt database, or a storage that cannot be reached."""
    try:
        yield
    except (OSError, DatabaseError) as error:
        print(f"quizsite: {outcome}: {database.describe(error)}", file=sys.stderr)
        sys.exit(1)
