"""Takes connections from psycopg's pool, which alone would hide and prolong an outage.

It reports any failure to connect as a timeout, after the whole wait. And after a restart it pauses
for longer at each dead connection that it finds, so that ten of them outlast a request.
"""

import time
from typing import Any, ClassVar, Self

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool, PoolTimeout

from quizsite.database import PATIENCE_SECONDS

# How often a thread that waits looks whether there is anything to wait for.
_LOOK_SECONDS = 1


class _Connection(psycopg.Connection[Any]):
    """The pool connects on threads of its own, so this keeps the cause for those who wait."""

    failure: ClassVar[tuple[float, str]] = (0.0, "")

    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        try:
            return super().connect(*args, **kwargs)
        except psycopg.Error as error:
            _Connection.failure = time.monotonic(), _cause_of(error, kwargs)
            raise


class DatabaseWrapper(base.DatabaseWrapper):
    # Django has this as a property, which its type stubs leave out.
    pool: Any

    def __init__(self, settings_dict: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        if pool := settings_dict["OPTIONS"].get("pool"):
            # The pool soon stops trying, and starts afresh for the next thread that asks.
            waits = {"timeout": _LOOK_SECONDS, "reconnect_timeout": _LOOK_SECONDS}
            pool |= {"connection_class": _Connection, **waits}
        super().__init__(settings_dict, *args, **kwargs)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        began = time.monotonic()
        while time.monotonic() - began < PATIENCE_SECONDS:
            try:
                connection = super().get_new_connection(conn_params)
            except PoolTimeout:
                failed_at, cause = _Connection.failure
                if failed_at >= began:
                    raise psycopg.OperationalError(cause) from None
                continue
            if not self.pool or _is_alive(connection):
                return connection
            # The pool replaces it.
            connection.close()
            self.pool.putconn(connection)
        raise PoolTimeout(
            f"no connection came free in {PATIENCE_SECONDS} seconds; see QUIZSITE_DATABASE_POOL."
        )


def _is_alive(connection: psycopg.Connection[Any]) -> bool:
    try:
        ConnectionPool.check_connection(connection)
    except psycopg.Error:
        return False
    return True


def _cause_of(error: psycopg.Error, asked: dict[str, Any]) -> str:
    """libpq repeats itself for each address that it tried."""
    first_line = str(error).partition("\n")[0]
    cause = " ".join(first_line.rpartition("failed: ")[2].removeprefix("FATAL:").split())
    place = f"{asked.get('host', 'the local socket')}, port {asked.get('port', 5432)}"
    return f"PostgreSQL at {place}: {cause.rstrip('.')}. Check the server and DATABASE_URL."
