"""A restore that cannot be done says why, and leaves the site as it was."""

import io
import zipfile
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from generation.models import AgentRun, Worker
from quizsite.backups import runs
from quizsite.backups.restoring import check, restore
from regulations.refusals import Refused
from tests.quizsite.backups.contents import (
    all_files,
    all_rows,
    change_first_row,
    checksum,
    manifest_of,
    rewrite,
)

USERS = "tables/auth_user.jsonl"


def another_zip(**files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def flip_a_bit(path):
    with zipfile.ZipFile(path) as archive:
        member = archive.getinfo("tables/regulations_chunk.jsonl")
    data = bytearray(path.read_bytes())
    data[member.header_offset + member.compress_size // 2] ^= 1
    path.write_bytes(data)


def with_upload(name):
    return lambda path: rewrite(path, {f"uploads/{name}": b"x"}, uploads={name: checksum(b"x")})


def with_migration(*migration):
    return lambda path: rewrite(path, migrations=[*manifest_of(path)["migrations"], migration])


def without_users(path):
    tables = manifest_of(path)["tables"]
    del tables["auth_user"]
    rewrite(path, tables=tables)


BAD_FILES = [
    (lambda path: path.unlink(), "Cannot read .*No such file"),
    (lambda path: path.write_bytes(b""), "not a file that `quizsite backup` made"),
    (lambda path: path.write_bytes(b"SQLite format 3\0"), "not a file that"),
    (lambda path: path.write_bytes(another_zip(a="b")), "not a file that"),
    (lambda path: path.write_bytes(another_zip(**{"manifest.json": "[]"})), "not a file that"),
    (lambda path: path.write_bytes(path.read_bytes()[:-30]), "cut off"),
    (flip_a_bit, "damaged: tables/regulations_chunk"),
    (lambda path: rewrite(path, {USERS: b"[]\n"}), "does not match its checksum"),
    (lambda path: rewrite(path, {USERS: None}), "auth_user.jsonl is missing"),
    (lambda path: rewrite(path, tables=None), "manifest.json is incomplete"),
    (without_users, "the table auth_user is not as"),
    (lambda path: rewrite(path, format_version=2, tables=None), "newer Quizsite"),
    (lambda path: rewrite(path, release="999.0.0"), r"newer Quizsite \(999.0.0\)"),
    (with_migration("review", "9999_later"), "newer Quizsite"),
    *(
        (with_upload(name), "not a name inside the uploads")
        for name in ("../outside", "a/../../outside", "/outside", "..\\outside", "C:outside")
    ),
]


@pytest.mark.once
def test_a_bad_file(backup, tmp_path):
    good = backup.read_bytes()
    backup.unlink()
    User.objects.create(username="since")
    before = all_rows(), all_files(tmp_path)

    for spoil, message in BAD_FILES:
        backup.write_bytes(good)
        spoil(backup)
        with pytest.raises(Refused, match=message):
            restore(backup, replace=True)

    with pytest.raises(Refused):
        check(backup)
    backup.unlink()
    assert (all_rows(), all_files(tmp_path)) == before


def test_a_site_that_holds_data_or_has_a_worker(backup):
    with pytest.raises(Refused, match=r"already data.*--replace"):
        restore(backup)

    Worker.objects.create(name="one", seen_at=timezone.now() + timedelta(hours=1))
    with pytest.raises(Refused, match="A worker or scheduler is running"):
        restore(backup, replace=True)

    Worker.objects.update(seen_at=timezone.now() - timedelta(hours=1))
    soon = timezone.now() + timedelta(hours=1)
    AgentRun.objects.create(config={}, concurrency=1, attended_until=soon)
    with pytest.raises(Refused, match="A worker or scheduler is running"):
        restore(backup, replace=True)


def test_a_failure_at_the_last_step_loses_nothing(backup, uploads, monkeypatch):
    def interrupt(**_):
        raise KeyboardInterrupt

    [original] = all_files(uploads)
    listed = manifest_of(backup)["uploads"] | {"ocr/new": checksum(b"x")}
    rewrite(backup, {"uploads/ocr/new": b"x"}, uploads=listed)
    (uploads / original).write_text("changed since")
    latest = User.objects.create(username="since")
    before = all_rows(), all_files(uploads)
    monkeypatch.setattr(runs, "recover", interrupt)

    with pytest.raises(KeyboardInterrupt):
        restore(backup, replace=True)

    assert (all_rows(), all_files(uploads)) == before
    assert User.objects.create(username="next").pk == latest.pk + 1


def test_rows_that_the_database_refuses(backup):
    change_first_row(backup, "generation_revision", question_id=10**9)
    before = all_rows()

    with pytest.raises(Refused, match=r"nothing was changed.*generation_revision"):
        restore(backup, replace=True)

    assert all_rows() == before


def test_every_migration_can_run_in_the_restore_s_transaction():
    migrations = MigrationLoader(None).disk_migrations
    assert [name for name, migration in migrations.items() if not migration.atomic] == []


@pytest.mark.once
def test_a_corrupt_database_is_named_with_the_way_out(embedded_site):
    home = embedded_site.folder / "home"
    home.mkdir()
    (home / "quizsite.db").write_bytes(b"not a database" * 100)

    assert "aside, and restore a backup" in embedded_site.run("export", status=1).stderr
    assert "aside, and restore a backup" in embedded_site.run("doctor", status=1).stdout
