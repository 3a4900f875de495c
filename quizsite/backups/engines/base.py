from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import Any

from django.db import connection

from quizsite.backups.values import Convert


class Engine(ABC):
    @abstractmethod
    def snapshot(self) -> AbstractContextManager[None]:
        """Every read within it sees the same moment, and no writer waits for it."""

    @abstractmethod
    def last_id(self, table: str, column: str) -> int:
        """The highest that has been given out, or 0."""

    @abstractmethod
    def all_or_nothing(self) -> AbstractContextManager[None]:
        """A transaction in which tables can be dropped and migrated."""

    @abstractmethod
    def lock(self, tables: Sequence[str]) -> None:
        """Keeps other writers out until the transaction ends."""

    @abstractmethod
    def drop(self, tables: Sequence[str]) -> None: ...

    @abstractmethod
    def empty(self, tables: Sequence[str]) -> None: ...

    @abstractmethod
    def loading(self, large: Sequence[str]) -> AbstractContextManager[None]:
        """References are checked at the end, and the indexes of the large tables built then."""

    @abstractmethod
    def adapter(self, field: Any, source_engine: str) -> Convert | None:
        """From the form in a backup to what `insert` takes."""

    @abstractmethod
    def insert(self, table: str, columns: Sequence[str], rows: Sequence[list[Any]]) -> None: ...

    @abstractmethod
    def set_last_id(self, table: str, column: str, last_id: int) -> None: ...


def run(sql: str, *parameters: Any) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters or None)
        return list(cursor.fetchall()) if cursor.description else []


def quoted(*names: str) -> str:
    return ", ".join(map(connection.ops.quote_name, names))
