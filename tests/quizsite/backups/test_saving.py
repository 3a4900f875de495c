import errno
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection, connections, transaction

from quizsite.backups import archive, restoring
from quizsite.backups.saving import back_up
from regulations.refusals import Refused
from review.models import ReviewerSettings
from tests.quizsite.backups.contents import manifest_of, rows_in


@pytest.fixture
def half_way(monkeypatch):
    """Calls the function once the users are saved, before the tables of `review`."""
    add = archive.Writer.add

    def arrange(function):
        def add_and_call(writer, name, pieces):
            member = add(writer, name, pieces)
            if name == "tables/auth_user.jsonl":
                function()
            return member

        monkeypatch.setattr(archive.Writer, "add", add_and_call)

    return arrange


def test_it_is_of_one_moment_and_holds_up_no_writer(uploads, worker_db, path, half_way):
    def write():
        with transaction.atomic():
            ReviewerSettings.objects.create(reviewer=User.objects.create(username="meanwhile"))
        connections.close_all()

    with ThreadPoolExecutor() as elsewhere:
        half_way(lambda: elsewhere.submit(write).result())
        back_up(path)

    assert ReviewerSettings.objects.exists()
    assert rows_in(path, "auth_user") == rows_in(path, "review_reviewersettings") == []


@pytest.mark.once
def test_it_is_private_and_replaces_a_file_only_when_told_and_only_whole(
    uploads, worker_db, path, half_way, capsys
):
    path.write_text("last night's")
    with pytest.raises(Refused, match=r"exists.*--overwrite"):
        back_up(path)

    def fill_the_disk():
        raise OSError(errno.ENOSPC, "No space left on device")

    half_way(fill_the_disk)
    with pytest.raises(SystemExit, match="1"):
        call_command("backup", path, "--overwrite")
    assert capsys.readouterr().err.endswith("was made: [Errno 28] No space left on device\n")
    assert [(each, each.read_text()) for each in path.parent.iterdir()] == [(path, "last night's")]

    half_way(lambda: None)
    back_up(path, overwrite=True)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert restoring.check(path).rows


@pytest.mark.once
def test_a_name_that_is_taken_meanwhile_is_kept(uploads, worker_db, path, half_way):
    half_way(lambda: path.write_text("another's"))

    with pytest.raises(Refused, match="exists"):
        back_up(path)

    assert [each.read_text() for each in path.parent.iterdir()] == ["another's"]


@pytest.mark.once
def test_places_that_will_not_do(uploads, worker_db, tmp_path):
    places = {
        tmp_path: "is not a file",
        tmp_path / "nowhere" / "site.zip": "No such file",
        uploads / "site.zip": "among the uploads",
    }
    if connection.vendor == "sqlite":
        places[connection.settings_dict["NAME"]] = "the database itself"
    for place, message in places.items():
        with pytest.raises(Refused, match=message):
            call_command("backup", place, "--overwrite")


@pytest.mark.once
def test_a_missing_original_is_reported_and_the_rest_is_saved(draft, uploads, path, capsys):
    (uploads / draft.latest.chunk.edition.file.name).rename(uploads / "back\\slash")

    with pytest.raises(SystemExit, match="1"):
        call_command("backup", path)

    said = capsys.readouterr().err
    assert "lacks 1 original file" in said
    assert "Left out 'back" in said
    assert manifest_of(path)["uploads"] == {}
    assert restoring.check(path).tables["generation_questiondraft"].rows == 1
    with pytest.raises(SystemExit, match="1"):
        call_command("restore", path, "--check")
    assert "lacks 1 original file" in capsys.readouterr().err

    path.write_bytes(b"an earlier backup")
    with pytest.raises(Refused, match="was kept"):
        call_command("backup", path, "--overwrite")
    assert path.read_bytes() == b"an earlier backup"
