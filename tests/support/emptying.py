"""Empties the database after a test that commits, in a fraction of the time that Django takes."""

from django.db import connection, transaction

# `migrate` fills these, and Django would work their rows out again after every test.
_FILLED_BY_MIGRATE = (
    "django_content_type", "auth_permission", "auth_group", "auth_group_permissions",
)  # fmt: skip


class Emptying:
    def __init__(self, flush):
        self._flush = flush
        self._fresh_rows = None

    def after(self, test):
        if self._rows() == self._fresh_rows:
            self._empty_the_rest()
        else:
            self._flush(test)
            self._fresh_rows = self._rows()

    def _rows(self):
        with connection.cursor() as cursor:
            return [
                cursor.execute(f"SELECT * FROM {table} ORDER BY id").fetchall()
                for table in _FILLED_BY_MIGRATE
            ]

    def _empty_the_rest(self):
        tables = connection.introspection.django_table_names(only_existing=True)
        with transaction.atomic(), connection.cursor() as cursor:
            for table in sorted(set(tables) - set(_FILLED_BY_MIGRATE)):
                cursor.execute(f"DELETE FROM {connection.ops.quote_name(table)}")
