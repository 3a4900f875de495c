from typing import Any

from django.core.management.commands import migrate
from django.db import connections

_ADVISORY_LOCK = 0x6D696772  # "migr"


class Command(migrate.Command):
    """Containers that start together take turns, and all but the first find nothing to do."""

    def handle(self, *args: Any, **options: Any) -> None:
        if connections[options["database"]].vendor != "postgresql":
            super().handle(*args, **options)
            return
        # A transaction's lock and not a session's, so that it also holds behind PgBouncer.
        guard = connections.create_connection(options["database"])
        try:
            guard.set_autocommit(False)
            with guard.cursor() as cursor:
                cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_ADVISORY_LOCK])
            super().handle(*args, **options)
            guard.commit()
        finally:
            guard.close()
