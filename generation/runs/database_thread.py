"""All of a worker's database work runs on one thread.

The graph's threads come and go, and each would leave a connection open. With one thread a worker
needs one connection for its jobs, and they do not compete for SQLite's write lock.
"""

import contextvars
import logging
import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.conf import settings
from django.db import DatabaseError, InterfaceError, OperationalError, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created

P = ParamSpec("P")
T = TypeVar("T")

PATIENCE_SECONDS = 600
_FIRST_WAIT_SECONDS = 0.05
_LONGEST_WAIT_SECONDS = 2.0
# PostgreSQL ended a session that was idle in a transaction. Its drivers call that internal.
_IDLE_IN_TRANSACTION = "25P03"

logger = logging.getLogger(__name__)

_executor = ThreadPoolExecutor(max_workers=1, thread_name_prefix="database")


def in_database(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    def call() -> T:
        try:
            return function(*args, **kwargs)
        except (DatabaseError, InterfaceError):
            # It may have been dropped; the next call opens a new one.
            connection.close()
            raise

    # In the caller's context, so that what it logs names the caller's job.
    return _executor.submit(contextvars.copy_context().run, call).result()


def in_database_patiently(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Tries again while the database is away or locked. The caller's own thread does the waiting.

    The function must be idempotent: a try that raised may still have been committed.
    """
    deadline = time.monotonic() + PATIENCE_SECONDS
    wait = _FIRST_WAIT_SECONDS
    while True:
        try:
            return in_database(function, *args, **kwargs)
        except (DatabaseError, InterfaceError) as error:
            if not is_outage(error) or time.monotonic() > deadline:
                raise
            if wait == _FIRST_WAIT_SECONDS:
                logger.warning("The database does not answer; waiting for it. (%s)", error)
        time.sleep(wait)
        wait = min(2 * wait, _LONGEST_WAIT_SECONDS)


def without_queueing(function: Callable[[], T]) -> T:
    """For what cannot wait while the database thread is stuck behind another worker's lock.

    It borrows a second connection. With SQLite's single lock, that would be no help.
    """
    if connection.vendor == "sqlite":
        return in_database(function)
    try:
        return function()
    finally:
        connection.close()


def end_frozen_transactions() -> None:
    """If this process freezes in a transaction, PostgreSQL takes its locks away after a lease."""
    connection_created.connect(_limit_idle_time)
    in_database(connections.close_all)


def _limit_idle_time(connection: BaseDatabaseWrapper, **_: object) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT set_config('idle_in_transaction_session_timeout', %s, false)",
                [f"{math.ceil(settings.LEASE_SECONDS)}s"],
            )


def is_outage(error: BaseException) -> bool:
    """Whether the database failed, and not the query."""
    return (
        isinstance(error, OperationalError | InterfaceError)
        or getattr(error.__cause__, "sqlstate", None) == _IDLE_IN_TRANSACTION
    )
