"""Every release's database and backups open, whole, with the current code."""

import gzip
import hashlib
import json
import zipfile
from collections import Counter
from pathlib import Path

import pytest
from django.contrib.contenttypes.models import ContentType
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.db import connection
from django.urls import reverse

from generation.models import AgentRun
from generation.runs import control
from quizsite.backups import schema
from quizsite.backups.engines import current_engine
from quizsite.backups.restoring import restore
from review import decisions
from review.models import InboxItem, Release
from review.releases.dossier import Dossier
from review.releases.files import damaged
from tests.releases.observing import as_far_as, public_output
from tests.support import work
from tests.support.api import Api
from tests.support.reviewing import seen

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/expected.json.gz"))

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


@pytest.fixture
def check_whole(release, worker_db, modelserver, client, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    settings.PASSWORD_HASHERS += ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]
    expected = json.loads(unpacked(release / "expected.json.gz"))

    def check():
        output = public_output()
        assert as_far_as(expected["output"], output) == expected["output"]
        check_order_of_options(expected["output"]["bank"], output["bank"])
        check_signed_releases()
        user = check_sign_in(client, expected)
        api = Api(secret=expected["api_key"])
        cursor = expected["output"]["feed"]["cursor"]
        assert api.get("/changes", cursor=cursor).json()["items"] == []
        run = check_the_paused_run(expected["paused_run"])

        # New rows get ids of their own, and a consumer goes on from where it was.
        question = InboxItem.objects.filter(question__job__run=run).first().question
        decisions.accept(seen(question), user)
        changes = api.get("/changes", cursor=cursor).json()["items"]
        assert [change["id"] for change in changes] == [str(question.uid)]

    return check


def unpacked(path):
    return gzip.decompress(path.read_bytes()).decode()


def check_order_of_options(before, now):
    """PostgreSQL does not keep the order of an object's keys."""
    for field in ("options", "blanks"):
        was = [question.get(field) for question in before]
        assert any(was)
        assert json.dumps(as_far_as(was, [each.get(field) for each in now])) == json.dumps(was)


def check_signed_releases():
    """Their records were frozen by that day's code, and today's must still read them."""
    for signed in Release.objects.all():
        assert damaged(signed) == []
        assert b"".join(Dossier(signed, with_record=True).blocks())


def check_sign_in(client, expected):
    reply = client.post("/admin/login/", expected["sign_in"])
    assert reply.status_code == 302
    assert expected["files"]
    for edition, digest in expected["files"].items():
        download = client.get(reverse("review:original_file", args=[edition]))
        assert hashlib.sha256(download.getvalue()).hexdigest() == digest
    return reply.wsgi_request.user


def check_the_paused_run(uid):
    run = AgentRun.objects.get(uid=uid, status="paused")
    calls = run.jobs.get().calls.filter(outcome="ok").values_list("step", "prompt_version")
    stored = list(calls.all())
    control.resume(run.pk)
    work.work()
    run.refresh_from_db()
    assert run.status == "completed"
    # Only a new version of its prompt is a reason to pay for a call again.
    assert stored
    assert {Counter(calls.all())[call] for call in stored} == {1}
    return run


@pytest.mark.parametrize("engine", ["sqlite", "postgresql"])
def test_its_backup_restores(release, engine, check_whole):
    restore(release / f"{engine}-backup.zip")

    check_whole()


def test_its_database_upgrades(release, check_whole):
    """As when the new release is installed over it: with `migrate`, and no restore."""
    dump = unpacked(release / f"{connection.vendor}-dump.sql.gz")
    with current_engine().all_or_nothing():
        current_engine().drop(schema.own_tables())
    with connection.constraint_checks_disabled():
        if connection.vendor == "sqlite":
            connection.connection.executescript(dump)
        else:
            connection.connection.execute(f"{dump}\nRESET ALL;")
    ContentType.objects.clear_cache()
    with zipfile.ZipFile(release / "sqlite-backup.zip") as backup:
        for name in backup.namelist():
            if name.startswith("uploads/"):
                default_storage.save(name.removeprefix("uploads/"), ContentFile(backup.read(name)))

    call_command("migrate", verbosity=0)

    check_whole()
