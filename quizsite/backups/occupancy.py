"""Whether a site may be restored over. Its database may be of any release, or empty."""

from django.db import connection

from generation.models import AgentRun, Job
from generation.runs.housekeeping import living_workers
from quizsite.backups import schema
from quizsite.backups.engines.base import quoted, run
from regulations import database_clock
from regulations.refusals import Refused
from review.models import Chore

_FILLED_BY_MIGRATING = {
    "django_migrations", "django_content_type", "auth_permission", "auth_group",
    "auth_group_permissions",
}  # fmt: skip


def database_name() -> str:
    name = str(connection.settings_dict["NAME"])
    return name if connection.vendor == "sqlite" else f"the database {name}"


def require_free(*, replace: bool) -> None:
    tables = schema.own_tables()
    if _is_being_worked_on(tables):
        raise Refused(
            "A worker or scheduler is running on this site. Stop every Quizsite process, and try "
            "again in half a minute."
        )
    if not replace and _holds_data(tables):
        raise Refused(
            f"There is already data in {database_name()}. Add --replace to delete it and put the "
            "backup in its place."
        )


def _is_being_worked_on(tables: list[str]) -> bool:
    if Chore._meta.db_table in tables and Chore.scheduler_is_alive():
        return True
    now = database_clock.now()
    signs = (
        living_workers(),
        # A command that waits for its run has a worker that is not on the list.
        AgentRun.objects.filter(attended_until__gt=now),
        Job.objects.filter(status=Job.Status.RUNNING, lease_ends__gt=now),
    )
    return any(rows.exists() for rows in signs if rows.model._meta.db_table in tables)


def _holds_data(tables: list[str]) -> bool:
    return any(
        run(f"SELECT 1 FROM {quoted(table)} LIMIT 1")
        for table in set(tables) - _FILLED_BY_MIGRATING - schema.LEFT_OUT
    )
