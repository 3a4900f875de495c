"""Looks into a site and into a backup, without the code under test."""

import hashlib
import json
import zipfile

from django.apps import apps
from django.db import connection

from quizsite.backups.schema import LEFT_OUT


def all_rows():
    """As the driver gives them, so with SQLite's very spelling of each value."""
    found = {}
    with connection.cursor() as cursor:
        for model in apps.get_models(include_auto_created=True):
            if (table := model._meta.db_table) not in LEFT_OUT:
                columns = ", ".join(map(_selected, model._meta.concrete_fields))
                cursor.execute(f"SELECT {columns} FROM {table} ORDER BY 1")
                found[table] = cursor.fetchall()
    return found


def _selected(field):
    # SQLite adds decimals up as floats, which leaves digits that Django never shows.
    places = getattr(field, "decimal_places", None)
    return f'ROUND("{field.column}", {places})' if places else f'"{field.column}"'


def all_files(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def members(path):
    with zipfile.ZipFile(path) as backup:
        return {name: backup.read(name) for name in backup.namelist()}


def rows_in(path, table):
    inside = members(path)
    columns = json.loads(inside["manifest.json"])["tables"][table]["columns"]
    lines = inside[f"tables/{table}.jsonl"].splitlines()
    return [dict(zip(columns, json.loads(line), strict=True)) for line in lines]


def rewrite(path, changed=None, **heading):
    """With those members changed, or with None removed. The checksums stay as they were."""
    inside = members(path)
    inside["manifest.json"] = json.dumps(json.loads(inside["manifest.json"]) | heading)
    with zipfile.ZipFile(path, "w") as backup:
        for name, data in (inside | (changed or {})).items():
            if data is not None:
                backup.writestr(name, data)


def manifest_of(path):
    return json.loads(members(path)["manifest.json"])


def checksum(data):
    return {"size": len(data), "sha256": hashlib.sha256(data).hexdigest()}


def change_first_row(path, table, **values):
    """As if it had been so in an SQLite site."""
    rows, tables = rows_in(path, table), manifest_of(path)["tables"]
    rows[0] |= values
    data = "".join(f"{json.dumps(list(row.values()))}\n" for row in rows).encode()
    tables[table] |= checksum(data)
    rewrite(path, {f"tables/{table}.jsonl": data}, tables=tables, engine="sqlite")
