"""Makes a backup of a site that may be in use."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import metadata
from itertools import islice
from pathlib import Path

from django.core.files.storage import FileSystemStorage, default_storage
from django.db import connection
from django.db.models import FileField, Model, QuerySet
from django.utils import timezone

from quizsite.backups import archive, schema, uploads, values
from quizsite.backups.engines import current_engine
from quizsite.backups.engines.base import Engine
from quizsite.backups.manifest import FORMAT, FORMAT_VERSION, Manifest, Table
from quizsite.backups.new_file import new_file
from quizsite.backups.occupancy import database_name
from regulations.refusals import Refused

# Few, since one row can hold a whole annex or a long prompt.
_ROWS_AT_ONCE = 250
_as_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


@dataclass(frozen=True)
class Saved:
    manifest: Manifest
    # Files that Quizsite cannot have made, and whose names a restore would refuse.
    strays: list[str]


def back_up(path: Path, *, overwrite: bool = False) -> Saved:
    _check_place(path)
    engine = current_engine()
    with new_file(path, overwrite=overwrite) as file, archive.writing(file) as writer:
        with engine.snapshot():
            created_at, migrations = timezone.now(), _migrations()
            models = schema.saved_models(migrations)
            # A file is stored before its row and deleted after it, so these are read first.
            names = list(uploads.names())
            kept = {
                name: member
                for name in filter(archive.is_safe_name, names)
                if (member := uploads.save(writer, name))
            }
            missing = _named_files(models) - kept.keys()
            tables = {name: _save_table(writer, engine, model) for name, model in models.items()}
        # A text that was discarded in the meantime is no loss.
        missing &= _named_files(models)
        if missing and path.exists():
            raise Refused(
                f"{path} was kept, since the new backup would lack {min(missing)}, which the "
                "storage does not have. Check QUIZSITE_STORAGE_URL, or give another name."
            )
        manifest = Manifest(
            format=FORMAT,
            format_version=FORMAT_VERSION,
            release=metadata.version("quizsite"),
            created_at=created_at,
            engine=connection.vendor,
            migrations=migrations,
            tables=tables,
            uploads=kept,
            missing=sorted(missing),
        )
        writer.add_manifest(manifest)
    return Saved(manifest, [n for n in names if not archive.is_safe_name(n)])


def _check_place(path: Path) -> None:
    place = path.resolve()
    is_a_folder = isinstance(default_storage, FileSystemStorage)
    if is_a_folder and place.is_relative_to(Path(default_storage.path("")).resolve()):
        raise Refused(f"{path} is among the uploads, so each backup would hold the last.")
    if connection.vendor == "sqlite" and place == Path(database_name()).resolve():
        raise Refused(f"{path} is the database itself. Choose another name.")


def _migrations() -> schema.Migrations:
    migrations = schema.applied()
    if not migrations:
        raise Refused(
            f"There is no site in {database_name()}. Check QUIZSITE_HOME and DATABASE_URL."
        )
    if schema.unknown(migrations):
        raise Refused("A newer Quizsite has migrated this database, so back it up with that one.")
    return migrations


def _named_files(models: schema.Models) -> set[str]:
    return {
        name
        for model in models.values()
        for field in schema.columns(model).values()
        if isinstance(field, FileField)
        for name in QuerySet(model).values_list(field.attname, flat=True)
        if name
    }


def _save_table(writer: archive.Writer, engine: Engine, model: type[Model]) -> Table:
    table, fields, count = model._meta.db_table, schema.columns(model), 0
    writers = [values.form_of(field).write for field in fields.values()]
    table_rows: QuerySet[Model] = QuerySet(model)
    query = table_rows.order_by("pk").values_list(*map(values.selected, fields.values()))

    def pieces() -> Iterator[bytes]:
        nonlocal count
        rows = map(list, query.iterator(_ROWS_AT_ONCE))
        while batch := list(islice(rows, _ROWS_AT_ONCE)):
            count += len(batch)
            values.convert(batch, writers)
            yield "\n".join([*map(_as_json, batch), ""]).encode()

    member = writer.add(archive.table_member(table), pieces())
    counter = model._meta.auto_field
    return Table(
        **member.model_dump(),
        columns=list(fields),
        rows=count,
        last_id=engine.last_id(table, str(counter.column)) if counter else None,
    )
