"""Restores a backup in one transaction: its own release's tables, its rows, then the upgrade."""

from dataclasses import dataclass
from pathlib import Path

from django.contrib.contenttypes.models import ContentType
from django.db import DataError, IntegrityError, connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Max, Model, QuerySet

from generation.models import AgentRun
from quizsite.backups import archive, occupancy, runs, schema, uploads, values
from quizsite.backups.engines import current_engine
from quizsite.backups.engines.base import Engine
from quizsite.backups.manifest import Manifest
from quizsite.backups.mending import Mender
from regulations.refusals import Refused

LARGE_FROM_ROWS = 2000


@dataclass(frozen=True)
class Restored:
    manifest: Manifest
    under_way: list[AgentRun]
    mended: list[str]


def check(path: Path) -> Manifest:
    """Whether the file is whole, and one that this release can restore. Uses no database."""
    with archive.reading(path) as reader:
        _models_of(reader)
        reader.verify()
        return reader.manifest


def restore(
    path: Path, *, replace: bool = False, resume: bool = False, mend: bool = False
) -> Restored:
    engine, mender = current_engine(), Mender(is_allowed=mend)
    with archive.reading(path) as reader:
        models = _models_of(reader)
        occupancy.require_free(replace=replace)
        reader.verify()
        large = [name for name in models if reader.manifest.tables[name].rows >= LARGE_FROM_ROWS]
        try:
            with uploads.undone_on_failure() as undoing, engine.all_or_nothing():
                engine.lock(schema.own_tables())
                # Verifying a large file takes long enough for someone to start a worker.
                occupancy.require_free(replace=replace)
                _make_empty_tables(engine, reader.manifest.migrations)
                with engine.loading(large):
                    for model in models.values():
                        _load(reader, engine, model, mender)
                # Before the upgrade, so that a migration finds the files as its release left them.
                uploads.put_back(reader, undoing)
                ContentType.objects.clear_cache()
                schema.bring_up_to_date()
                under_way = runs.recover(resume=resume)
        except (DataError, IntegrityError) as error:
            raise Refused(f"The database refused {path}, so nothing was changed: {error}") from None
        finally:
            ContentType.objects.clear_cache()
    return Restored(reader.manifest, under_way, mender.mended)


def _models_of(reader: archive.Reader) -> schema.Models:
    """The models as they were, for the tables that it holds."""
    manifest = reader.manifest
    if unknown := schema.unknown(manifest.migrations):
        raise reader.too_new(f"{manifest.release}, with the migration {'.'.join(min(unknown))}")
    if not manifest.migrations:
        raise reader.damaged("it names no migration")
    models = schema.saved_models(manifest.migrations)
    if strange := manifest.tables.keys() - models.keys() - schema.LEFT_OUT:
        raise reader.damaged(f"its migrations make no table {min(strange)}")
    for name, model in models.items():
        table = manifest.tables.get(name)
        if table is None or sorted(table.columns) != sorted(schema.columns(model)):
            raise reader.damaged(f"the table {name} is not as its migrations make it")
    return models


def _make_empty_tables(engine: Engine, migrations: schema.Migrations) -> None:
    if schema.applied() != migrations:
        engine.drop(schema.own_tables())
        schema.build(migrations)
    record = MigrationRecorder.Migration._meta.db_table
    engine.empty([table for table in schema.own_tables() if table != record])


def _load(reader: archive.Reader, engine: Engine, model: type[Model], mender: Mender) -> None:
    name, count = model._meta.db_table, 0
    table, by_column = reader.manifest.tables[name], schema.columns(model)
    fields = [by_column[column] for column in table.columns]
    adapters = [engine.adapter(field, reader.manifest.engine) for field in fields]
    needs_mending = connection.vendor == "postgresql" != reader.manifest.engine
    for rows in reader.batches(name):
        try:
            if {len(row) for row in rows} != {len(fields)}:
                raise ValueError
            if needs_mending:
                mender.fit(fields, rows)
            values.convert(rows, adapters)
        except (ValueError, TypeError, ArithmeticError):
            raise reader.damaged(f"a row of {name} does not fit its columns") from None
        engine.insert(name, table.columns, rows)
        count += len(rows)
    if count != table.rows:
        raise reader.damaged(f"{name} has {count:,} rows in place of {table.rows:,}")
    if counter := model._meta.auto_field:
        highest = QuerySet(model).aggregate(highest=Max("pk"))["highest"]
        engine.set_last_id(name, str(counter.column), max(table.last_id or 0, highest or 0))
