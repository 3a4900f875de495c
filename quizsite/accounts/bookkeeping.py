"""Writes that are not worth holding up a request that only reads."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import OperationalError, connection


@contextmanager
def unless_busy(milliseconds: int = 100) -> Iterator[None]:
    """SQLite has one writer at a time. Behind a long transaction, the block is given up."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        yield
        return
    connection.ensure_connection()
    sqlite = connection.connection
    (usual,) = sqlite.execute("PRAGMA busy_timeout").fetchone()
    sqlite.execute(f"PRAGMA busy_timeout = {milliseconds}")
    try:
        yield
    except OperationalError as error:
        if "database is locked" not in str(error):
            raise
    finally:
        sqlite.execute(f"PRAGMA busy_timeout = {usual}")
