import sys

import pytest
from celery import current_app
from django.core.files.storage import default_storage
from django.db import DataError
from django.utils import timezone

from generation.intake import worker
from generation.runs.database_thread import in_database
from quizsite.terminal.sources import edition_for
from regulations import kept_files
from regulations.chunks import UnreadableFile
from regulations.models import Chunk, Edition, Regulation, Upload
from regulations.parsing import parse_bytes
from regulations.refusals import Conflict
from regulations.signals import time_passed
from regulations.uploads import leases, queue, receiving, separate_process
from tests.support.laws import SAMPLE, SAMPLE_SLUG
from tests.support.uploading import after_reading, read_uploads, send
from tests.support.web import fake_web, reply

LAW = SAMPLE.read_bytes()


@pytest.fixture
def messages(monkeypatch):
    sent = []
    monkeypatch.setattr(
        current_app._get_current_object(), "send_task", lambda *a, **_: sent.append(a)
    )
    return sent


def let_time_pass():
    Upload.objects.update(overdue_at=timezone.now())
    time_passed.send(None)


def is_kept(upload):
    return default_storage.exists(kept_files.path_of(upload.sha256))


def test_the_file_is_kept_first_and_read_by_the_worker(editor, messages):
    upload = send(editor, LAW)
    assert (is_kept(upload), Edition.objects.count()) == (True, 0)
    assert messages == [(queue.READ_TASK, [upload.pk])]

    edition = after_reading(upload).edition
    assert (upload.status, edition.regulation.slug) == ("ready", SAMPLE_SLUG)
    assert (edition.uploaded_by, edition.file.read()) == (editor, LAW)


def test_the_same_file_makes_no_copy_before_or_after_it_is_read(editor):
    first = send(editor, LAW)
    assert send(editor, LAW, "again.html") == first
    with pytest.raises(Conflict, match="under another slug"):
        send(editor, LAW, slug="other")
    for _delivery in range(2):
        worker.read_upload(first.pk)

    again = send(editor, LAW)
    assert (again.status, again.is_repeat, again.edition) == ("ready", True, Edition.objects.get())


def test_a_failure_while_storing_keeps_the_upload_and_no_rows(editor, monkeypatch):
    def fail(*_):
        raise DataError

    with monkeypatch.context() as broken:
        broken.setattr(Chunk.objects, "bulk_create", fail)
        upload = after_reading(send(editor, LAW))
    assert (upload.status, is_kept(upload), Regulation.objects.count()) == ("failed", True, 0)
    assert "Unexpected DataError" in upload.message

    receiving.retry(upload, slug="robots", use_ocr=False)
    assert after_reading(upload).edition.regulation.slug == "robots"
    with pytest.raises(Conflict):
        receiving.discard(upload)


def test_discarding_while_it_is_read_stores_nothing(editor, monkeypatch):
    upload = send(editor, LAW + b"<!-- to be discarded -->")

    def discard_and_parse(data, name, _):
        receiving.discard(upload)
        return parse_bytes(data, name)

    monkeypatch.setattr(worker, "parse_apart", discard_and_parse)
    read_uploads()

    assert (Upload.objects.count(), Edition.objects.count(), is_kept(upload)) == (0, 0, False)


def test_a_dead_workers_upload_is_taken_up_three_times_and_its_late_result_ignored(editor):
    upload = send(editor, LAW)
    statuses = []
    for _ in range(3):
        held = leases.claim(upload.pk)
        let_time_pass()
        assert Upload.objects.get().status == "reading", "its worker has a grace to renew in"
        let_time_pass()
        statuses.append(Upload.objects.get().status)

    assert statuses == ["queued", "queued", "failed"]
    with pytest.raises(leases.LeaseLost):
        leases.finish(held, parse_bytes(LAW, "law.html"))
    assert "stopped 3 times" in Upload.objects.get().message


def test_a_slow_reading_keeps_its_lease_and_leaves_the_database_thread_free(editor, monkeypatch):
    def slowly(data, name, _):
        in_database(let_time_pass)
        return parse_bytes(data, name)

    monkeypatch.setattr(worker, "parse_apart", slowly)
    upload = after_reading(send(editor, LAW))

    assert (upload.status, upload.attempts) == ("ready", 1)


def test_a_lost_message_is_sent_again_when_overdue_but_not_for_ever(editor, messages):
    send(editor, LAW)
    time_passed.send(None)
    assert len(messages) == 1

    for _ in range(queue.MAX_SENDS + 3):
        let_time_pass()
    assert (len(messages), Upload.objects.get().status) == (queue.MAX_SENDS, "failed")


def test_an_upload_waits_for_a_broker_that_is_down(editor, messages, monkeypatch):
    def refuse(*_, **__):
        raise ConnectionError

    with monkeypatch.context() as broken:
        broken.setattr(current_app._get_current_object(), "send_task", refuse)
        upload = send(editor, LAW)
        for _ in range(queue.MAX_SENDS + 1):
            let_time_pass()
    let_time_pass()

    assert messages == [(queue.READ_TASK, [upload.pk])]


def test_a_separate_process_gives_the_same_document_and_refusals(monkeypatch):
    assert separate_process.parse_apart(LAW, "law.html") == parse_bytes(LAW, "law.html")
    with pytest.raises(UnreadableFile, match=r"Cannot read a\.txt: the file is empty"):
        separate_process.parse_apart(b" ", "a.txt")

    monkeypatch.setattr(separate_process, "_COMMAND", [sys.executable, "-c", "exit(9)"])
    with pytest.raises(UnreadableFile, match="crashed"):
        separate_process.parse_apart(LAW, "law.html")

    monkeypatch.setattr(separate_process, "_COMMAND", [sys.executable, "-c", "while 1: pass"])
    monkeypatch.setattr(separate_process, "MAX_SECONDS", 0.1)
    with pytest.raises(UnreadableFile, match="took more than"):
        separate_process.parse_apart(LAW, "law.html")


def test_an_address_is_fetched_by_the_worker_and_again_on_a_retry(editor, monkeypatch):
    with fake_web(monkeypatch) as web:
        web.pages["/law"] = reply(b"<html><body>Down for maintenance</body></html>")
        upload = receiving.receive(editor, source=web.url("/law"))
        assert web.public.requests == []
        assert (after_reading(upload).status, is_kept(upload)) == ("failed", True)
        error_page = kept_files.path_of(upload.sha256)

        web.pages["/law"] = reply(LAW)
        assert receiving.receive(editor, source=web.url("/law")) == upload
        assert after_reading(upload).edition.source_url == web.url("/law")
    assert not default_storage.exists(error_page)


def test_a_command_fetches_a_celex_number_in_the_language_asked_for(worker_db, monkeypatch):
    with fake_web(monkeypatch) as web:
        web.pages["/celex/32030R0001"] = reply(LAW)
        edition = edition_for("celex:32030R0001", "fr")

    assert web.public.requests[0].headers["Accept-Language"] == "fra"
    assert edition.source_url.endswith("CELEX:32030R0001")
