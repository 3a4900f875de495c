"""Inserts the many small rows that come with a wording, without making a model of each.

`bulk_create` takes several times as long over them as the database does.
"""

from collections.abc import Mapping, Sequence

from django.db import connection
from django.db.models import Model

# With ten columns, this is well within what SQLite allows one statement.
_ROWS_AT_ONCE = 90


def insert(model: type[Model], rows: Sequence[Mapping[str, str | float | None]]) -> None:
    """Each row names the same columns, in the same order, and gives JSON as text."""
    quote = connection.ops.quote_name
    with connection.cursor() as cursor:
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            batch = rows[start : start + _ROWS_AT_ONCE]
            columns, places = ", ".join(map(quote, batch[0])), ", ".join(["%s"] * len(batch[0]))
            cursor.execute(
                f"INSERT INTO {quote(model._meta.db_table)} ({columns}) "
                f"VALUES {', '.join([f'({places})'] * len(batch))}",
                [value for row in batch for value in row.values()],
            )
