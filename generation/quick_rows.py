"""Inserts rows from plain values, without making a model of each.

A wording has dozens of findings, and `bulk_create` takes several times as long over them as the
database does.
"""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from functools import cache, partial
from itertools import islice
from typing import Any

from django.db import connection, models

Row = Mapping[str, Any]

# Within what SQLite allows one statement.
_VALUES_AT_ONCE = 10_000
_TAKEN_AS_THEY_ARE = (models.CharField, models.TextField, models.IntegerField, models.ForeignKey)


def insert(model: type[models.Model], rows: Iterable[Row]) -> list[int]:
    """Returns their ids. Each row names the same columns, and no default is filled in."""
    ids: list[int] = []
    remaining, at_once = iter(rows), _VALUES_AT_ONCE // len(model._meta.fields)
    source = _as_one_document if connection.vendor == "postgresql" else _as_values
    while batch := list(islice(remaining, at_once)):
        table, names = _quoted([model._meta.db_table]), _quoted(batch[0])
        query, values = source(model, batch)
        with connection.cursor() as cursor:
            cursor.execute(f"INSERT INTO {table} ({names}) {query} RETURNING id", values)
            ids += sorted(pk for (pk,) in cursor.fetchall())
    return ids


def places(values: Sized) -> str:
    return ", ".join(["%s"] * len(values))


def _quoted(names: Iterable[str]) -> str:
    return ", ".join(f'"{name}"' for name in names)


def _as_one_document(model: type[models.Model], rows: Sequence[Row]) -> tuple[str, list[Any]]:
    """psycopg would spend far longer on a thousand parameters than `json` does on one."""
    document = json.dumps(rows, ensure_ascii=False, default=_as_text)
    source = f"json_populate_recordset(NULL::{_quoted([model._meta.db_table])}, %s)"
    return f"SELECT {_quoted(rows[0])} FROM {source}", [document]


def _as_text(value: object) -> str:
    return rf"\x{value.hex()}" if isinstance(value, bytes) else str(value)


def _as_values(model: type[models.Model], rows: Sequence[Row]) -> tuple[str, list[Any]]:
    columns = [(name, _adapter(model, name)) for name in rows[0]]
    values = [adapt(row[name]) if adapt else row[name] for row in rows for name, adapt in columns]
    return "VALUES " + ", ".join([f"({places(columns)})"] * len(rows)), values


@cache
def _adapter(model: type[models.Model], column: str) -> Callable[[Any], Any] | None:
    field = next(field for field in model._meta.fields if field.column == column)
    if isinstance(field, models.JSONField):
        return lambda value: "[]" if value == [] else json.dumps(value)
    if isinstance(field, (*_TAKEN_AS_THEY_ARE, models.FloatField)):
        return None
    return partial(field.get_db_prep_save, connection=connection)
