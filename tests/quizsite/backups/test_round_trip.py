"""What goes into a backup comes out of it."""

import os
import shutil
import uuid
from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest
from django.conf import settings
from django.contrib.auth.models import User
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import connection
from django.db.models import JSONField, Value
from django.utils import timezone

from generation.models import AgentRun, Fingerprint, Job, Worker
from generation.runs import control, leases, sweeper
from generation.runs.execution import send_next
from quizsite.backups import restoring
from quizsite.backups.engines import postgresql
from quizsite.backups.restoring import restore
from quizsite.backups.saving import back_up
from regulations.refusals import Refused
from review import decisions, feed
from review.models import Tag
from review.releases.files import damaged
from tests.quizsite.backups.contents import all_files, all_rows, change_first_row, members
from tests.releases.furnishing import furnish
from tests.support import work
from tests.support.api import Api, error_of
from tests.support.banks import add_question
from tests.support.reviewing import seen


@pytest.mark.once
def test_every_table_and_upload_comes_back_and_no_secret_goes_in(
    uploads, path, worker_db, modelserver, client, monkeypatch
):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-only-in-the-environment")
    site = furnish(modelserver)
    client.force_login(site.editor)
    Worker.objects.create(name="some-host", seen_at=timezone.now() - timedelta(hours=1))
    control.pause(site.queued.pk, "So that nothing is under way.")
    Job.objects.update(sent_at=None)
    rows, files = all_rows(), all_files(uploads)
    # Give a new model a row in tests/releases/furnishing.py, or name it in `schema.LEFT_OUT`.
    assert [table for table in rows if not rows[table]] == []

    back_up(path)
    User.objects.create(username="since")
    shutil.rmtree(uploads)
    restore(path, replace=True)

    assert all_rows() == rows
    assert damaged(site.release) == damaged(site.later_release) == []
    kept = {name: data for name, data in files.items() if name.startswith(("editions/", "ocr/"))}
    assert {name.split("/")[0] for name in files.keys() - kept} == {"exports", "imports"}
    assert all_files(uploads) == kept
    everything = b"".join(members(path).values())
    secrets = [os.environ["OPENAI_API_KEY"], str(settings.SECRET_KEY), *site.secrets.values()]
    for secret in (*secrets, client.cookies["sessionid"].value, "some-host"):
        assert secret.encode() not in everything


def test_awkward_values_come_back_exactly(draft, path, modelserver):
    run = work.start(draft.latest.chunk.edition, "Article 8")
    control.cancel(run.pk)
    awkward = {
        "message": 'Ünï \U0001f6a2 "\\N" \\. \t\r\n\u2028 %s',
        "budget_usd": Decimal("1234567.00000001"),
        "priced_cost_usd": Decimal("0.00000001"),
        "budget_tokens": 2**63 - 1,
        "finished_at": datetime(1969, 12, 31, 23, 59, 59, 1, UTC),
        "created_at": datetime(2030, 1, 1, tzinfo=UTC),
        "config": {"b": [None, 0.1, 10**30], "aa": "é\U0001f6a2", "": {}},
        "uid": uuid.UUID(int=1),
    }
    AgentRun.objects.update(**awkward)
    Job.objects.update(output=Value(None, JSONField()), notes="null")
    for vector in (bytes(range(256)), b"", None):
        Fingerprint.objects.create(question=draft, gist={}, vector=vector)
    rows = all_rows()

    back_up(path)
    restore(path, replace=True)

    assert all_rows() == rows
    assert AgentRun.objects.values(*awkward).get() == awkward


def test_large_tables_get_their_indexes_and_constraints_back(backup, monkeypatch):
    def structure():
        with connection.cursor() as cursor:
            tables = ("generation_revision", "regulations_chunk")
            return [connection.introspection.get_constraints(cursor, table) for table in tables]

    before = all_rows(), structure()
    monkeypatch.setattr(restoring, "LARGE_FROM_ROWS", 1)
    monkeypatch.setattr(postgresql, "TRUNCATE_FROM_BYTES", 0)

    restore(backup, replace=True)

    assert (all_rows(), structure()) == before


def test_the_id_of_a_deleted_row_is_not_given_out_again(uploads, worker_db, path):
    highest = Tag.objects.create(name="gone").pk
    Tag.objects.all().delete()
    back_up(path)
    Tag.objects.create(name="since")

    restore(path, replace=True)

    assert Tag.objects.create(name="next").pk == highest + 1


def test_any_storage_will_do(draft, path, settings):
    in_memory = {"default": {"BACKEND": "django.core.files.storage.InMemoryStorage"}}
    settings.STORAGES = settings.STORAGES | in_memory
    name = draft.latest.chunk.edition.file.name
    default_storage.save(name, ContentFile(b"whole"))
    back_up(path)
    default_storage.delete(name)
    default_storage.save(name, ContentFile(b"wh"))
    default_storage.save("ocr/since/1-2.json", ContentFile(b"paid for"))

    restore(path, replace=True)

    assert default_storage.listdir("editions")[1] == [name.removeprefix("editions/")]
    assert default_storage.open(name).read() == b"whole"
    assert default_storage.exists("ocr/since/1-2.json")


def test_a_consumer_that_is_ahead_is_told_to_start_again(draft, path, reviewer):
    other = add_question(draft.latest.chunk.edition, "numerical")
    api = Api(reviewer)
    back_up(path)
    decisions.accept(seen(draft), reviewer)
    ahead = feed.since("", 10).cursor

    restore(path, replace=True)

    assert error_of(api.get("/changes", cursor=ahead)) == (409, "conflict")
    # Also once the feed has grown to the same length again.
    decisions.accept(seen(other), reviewer)
    assert feed.since("", 10).cursor.split(".")[0] == ahead.split(".")[0]
    assert error_of(api.get("/changes", cursor=ahead)) == (409, "conflict")


@pytest.mark.parametrize("resume", [False, True])
def test_a_run_that_was_under_way(draft, path, modelserver, resume):
    run = work.start(draft.latest.chunk.edition, "Article 8")
    sweeper.move(run.pk, "a-command-s-own")
    send_next(run.pk)
    assert leases.claim(run.jobs.get().pk)
    back_up(path)
    control.cancel(run.pk)
    AgentRun.objects.update(attended_until=None)

    assert restore(path, replace=True, resume=resume).under_way == [run]

    if not resume:
        assert sweeper.sweep("quizsite") == []
        assert "restored from a backup" in AgentRun.objects.get(status="paused").message
        control.resume(run.pk)
    for run_id in sweeper.sweep("quizsite"):
        send_next(run_id)
    work.work()
    assert AgentRun.objects.get().status == "completed"
    assert Job.objects.get().takeovers == 0


def test_text_that_only_sqlite_accepts(draft, backup):
    odd = {"stem": "a\0b", "focus": "f" * 70, "quotes": r'["\u0000 \ud800 \ud83d\udea2 \\u0000"]'}
    change_first_row(backup, "generation_revision", **odd)
    expected = ("a\0b", "f" * 70, ["\0 \ud800 \U0001f6a2 \\u0000"])
    is_strict = connection.vendor == "postgresql"
    if is_strict:
        expected = ("a\ufffdb", "f" * 64, ["\ufffd \ufffd \U0001f6a2 \\u0000"])
        with pytest.raises(Refused, match=rf"revision.stem of row {draft.latest_id} .* --mend"):
            restore(backup, replace=True)

    mended = restore(backup, replace=True, mend=True).mended

    assert draft.revisions.values_list("stem", "focus", "quotes").get() == expected
    assert len(mended) == (3 if is_strict else 0)
