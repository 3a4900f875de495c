import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections, models, transaction

from quizsite.backups.engines.base import Engine, quoted, run
from quizsite.backups.values import Convert, form_of


class SQLite(Engine):
    @contextmanager
    def snapshot(self) -> Iterator[None]:
        with _unmapped():
            # Not `atomic`, which begins by taking the write lock.
            run("BEGIN DEFERRED")
            try:
                yield
            finally:
                connection.connection.rollback()

    def last_id(self, table: str, column: str) -> int:
        return int(run("SELECT MAX(seq) FROM sqlite_sequence WHERE name = %s", table)[0][0] or 0)

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        # Migrations need foreign keys off, which cannot be arranged inside a transaction.
        with _unmapped(), connection.constraint_checks_disabled(), transaction.atomic():
            yield

    def lock(self, tables: Sequence[str]) -> None:
        """An immediate transaction has the write lock from its start."""

    def drop(self, tables: Sequence[str]) -> None:
        for table in tables:
            run(f"DROP TABLE {quoted(table)}")

    def empty(self, tables: Sequence[str]) -> None:
        for table in tables:
            run(f"DELETE FROM {quoted(table)}")

    @contextmanager
    def loading(self, large: Sequence[str]) -> Iterator[None]:
        found = run(
            "SELECT tbl_name, name, sql FROM sqlite_master WHERE type = 'index' AND sql NOT NULL"
        )
        indexes = {name: sql for table, name, sql in found if table in large}
        for name in indexes:
            run(f"DROP INDEX {quoted(name)}")
        yield
        for sql in indexes.values():
            run(sql)
        connection.check_constraints()

    def adapter(self, field: Any, source_engine: str) -> Convert | None:
        if isinstance(field, models.JSONField):
            # SQLite compares and searches JSON as text, so it must be spelt as Django spells it.
            return None if source_engine == "sqlite" else lambda text: json.dumps(json.loads(text))
        read, database = form_of(field).read, connections[DEFAULT_DB_ALIAS]
        return read and (lambda value: field.get_db_prep_save(read(value), database))

    def insert(self, table: str, columns: Sequence[str], rows: Sequence[list[Any]]) -> None:
        places = ", ".join(["%s"] * len(columns))
        with connection.cursor() as cursor:
            cursor.executemany(
                f"INSERT INTO {quoted(table)} ({quoted(*columns)}) VALUES ({places})", rows
            )

    def set_last_id(self, table: str, column: str, last_id: int) -> None:
        run("DELETE FROM sqlite_sequence WHERE name = %s", table)
        run("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", table, last_id)


@contextmanager
def _unmapped() -> Iterator[None]:
    """Each page is read once, so mapping the file would only make the process look large."""
    [(size,)] = run("PRAGMA mmap_size")
    run("PRAGMA mmap_size = 0")
    try:
        yield
    finally:
        run(f"PRAGMA mmap_size = {size}")
