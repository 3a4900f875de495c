from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import connection, models, transaction

from quizsite.backups.engines.base import Engine, quoted, run
from quizsite.backups.values import Convert, form_of

# Truncating makes a new file for every table and index, so a few rows are quicker to delete.
TRUNCATE_FROM_BYTES = 4 << 20
_SIZE = "SELECT SUM(pg_relation_size(name)) FROM unnest(%s::regclass[]) AS name"
_FOREIGN_KEYS = """
    SELECT conrelid::regclass::text, conname, pg_get_constraintdef(oid) FROM pg_constraint
    WHERE contype = 'f' AND conrelid = ANY(%s::regclass[])
"""
_PLAIN_INDEXES = """
    SELECT indexrelid::regclass::text, pg_get_indexdef(indexrelid) FROM pg_index
    WHERE indrelid = ANY(%s::regclass[])
    AND NOT EXISTS (SELECT FROM pg_constraint WHERE conindid = indexrelid)
"""


class PostgreSQL(Engine):
    @contextmanager
    def snapshot(self) -> Iterator[None]:
        with transaction.atomic():
            run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            _take_as_long_as_needed()
            yield

    def last_id(self, table: str, column: str) -> int:
        [(value, is_used)] = run(f"SELECT last_value, is_called FROM {_sequence(table, column)}")
        return int(value if is_used else value - 1)

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        with transaction.atomic():
            _take_as_long_as_needed()
            run("SET LOCAL lock_timeout = '30s'")
            yield

    def lock(self, tables: Sequence[str]) -> None:
        if tables:
            run(f"LOCK TABLE {quoted(*tables)}")

    def drop(self, tables: Sequence[str]) -> None:
        if tables:
            run(f"DROP TABLE {quoted(*tables)}")

    def empty(self, tables: Sequence[str]) -> None:
        [(size,)] = run(_SIZE, list(tables))
        if size < TRUNCATE_FROM_BYTES:
            run("; ".join(f"DELETE FROM {quoted(table)}" for table in tables))
        else:
            run(f"TRUNCATE {quoted(*tables)}")
        # A table cannot be altered while its checks are waiting.
        connection.check_constraints()

    @contextmanager
    def loading(self, large: Sequence[str]) -> Iterator[None]:
        # Left in place, each reference of each row would wait in the server's memory.
        keys, indexes = run(_FOREIGN_KEYS, list(large)), run(_PLAIN_INDEXES, list(large))
        for table, name, _ in keys:
            run(f"ALTER TABLE {table} DROP CONSTRAINT {quoted(name)}")
        for name, _ in indexes:
            run(f"DROP INDEX {name}")
        yield
        connection.check_constraints()
        for _, definition in indexes:
            run(definition)
        for table in large:
            run(f"ANALYZE {quoted(table)}")
        for table, name, definition in keys:
            run(f"ALTER TABLE {table} ADD CONSTRAINT {quoted(name)} {definition}")

    def adapter(self, field: Any, source_engine: str) -> Convert | None:
        # It reads every other form as it stands.
        needs_reading = isinstance(field, models.BinaryField | models.DurationField)
        return form_of(field).read if needs_reading else None

    def insert(self, table: str, columns: Sequence[str], rows: Sequence[list[Any]]) -> None:
        with (
            connection.wrap_database_errors,
            connection.cursor() as cursor,
            cursor.copy(f"COPY {quoted(table)} ({quoted(*columns)}) FROM STDIN") as copy,
        ):
            for row in rows:
                copy.write_row(row)

    def set_last_id(self, table: str, column: str, last_id: int) -> None:
        # Unlike `setval`, this is undone if the restore fails.
        run(f"ALTER SEQUENCE {_sequence(table, column)} RESTART WITH {last_id + 1:d}")


def _sequence(table: str, column: str) -> str:
    return str(run("SELECT pg_get_serial_sequence(%s, %s)", quoted(table), column)[0][0])


def _take_as_long_as_needed() -> None:
    run("SET LOCAL statement_timeout = 0")
    run("SET LOCAL idle_in_transaction_session_timeout = 0")
