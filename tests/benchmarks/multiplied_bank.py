"""Makes a PostgreSQL bank many times as large, in SQL: each copy has regulations of its own."""

from django.db import connection

from generation.models import AgentCall, AgentRun, Evidence, Finding, Job, QuestionDraft, Revision
from regulations.models import Chunk, Edition, Provision, Regulation
from review.models import BankChange, InboxItem, Review, Tag

COPIED = (
    Regulation, Edition, Provision, Chunk, AgentRun, Job, AgentCall, QuestionDraft, Revision,
    Finding, Evidence, InboxItem, Review, BankChange, Tag.questions.through,
)  # fmt: skip
# Of a row `t` in copy number `n`.
UNIQUE = {
    "uid": "md5(t.uid::text || n)::uuid",
    "slug": "left(t.slug, 70) || '-' || n",
    "sha256": "md5(t.sha256 || n) || md5(n || t.sha256)",
}


def multiply(times):
    """Needs a superuser, who can leave foreign keys unchecked."""
    with connection.cursor() as cursor:
        cursor.execute("SET session_replication_role = replica")
        cursor.execute("SET maintenance_work_mem = '1GB'")
        last = {model: model.objects.order_by("pk").last().pk for model in COPIED}
        for model in COPIED:
            table = model._meta.db_table
            # Making an index again is far quicker than keeping it up to date.
            again = _drop_indexes(cursor, table)
            cursor.execute(_copying(model, times, last))
            for statement in again:
                cursor.execute(statement)
            sequence = f"pg_get_serial_sequence('{table}', 'id')"
            cursor.execute(f"SELECT setval({sequence}, {times * last[model]})")
            print(f"Multiplied {table}", flush=True)
        cursor.execute("RESET ALL")
        # As PostgreSQL does by itself in time.
        cursor.execute("VACUUM (ANALYZE, PARALLEL 0)")


def _copying(model, times, last):
    columns = {}
    for field in model._meta.concrete_fields:
        name, target = f'"{field.column}"', model if field.primary_key else field.related_model
        shifted = f"t.{name} + n * {last[target]}" if target in last else f"t.{name}"
        columns[name] = UNIQUE.get(field.column, shifted)
    table = model._meta.db_table
    # Copy after copy, so that a question's rows lie together, as they do in a real bank.
    return (
        f"DO $$ BEGIN FOR n IN 1..{times - 1} LOOP INSERT INTO {table} ({', '.join(columns)}) "
        f"SELECT {', '.join(columns.values())} FROM {table} t WHERE t.id <= {last[model]} "
        "ORDER BY t.id; END LOOP; END $$"
    )


def _drop_indexes(cursor, table):
    """Those that no constraint needs. Returns the statements that make them."""
    cursor.execute(
        "SELECT indexrelid::regclass::text, pg_get_indexdef(indexrelid) FROM pg_index "
        "WHERE indrelid = %s::regclass AND NOT indisunique",
        [table],
    )
    indexes = dict(cursor.fetchall())
    for name in indexes:
        cursor.execute(f"DROP INDEX {name}")
    return list(indexes.values())
