"""Everything that the site keeps, on each kind of storage, and while the storage is away."""

from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from generation.intake import ocr
from generation.models import QuestionDraft
from regulations import kept_files, stored_files
from regulations.models import Upload
from regulations.uploads import receiving
from review.exports import kept, sending
from review.imports import previews
from review.models import Export
from tests.deployment.storages import AWAY
from tests.review.imports.files import STARCH, lines
from tests.support.amending import CODE, ask, stored
from tests.support.api import Api, error_of
from tests.support.laws import SAMPLE
from tests.support.uploading import after_reading, scan, send

pytestmark = pytest.mark.once

LAW = SAMPLE.read_bytes()
SAYS_SO = AWAY.partition("storage")[2]
PAGES = ["# Harbour Code\n\n## Article 1\n\nThe pilot shall report.", "## Article 2\n\nIt applies."]


@pytest.fixture
def browser(client, editor):
    client.force_login(editor)
    return client


@pytest.fixture
def mistral(modelserver, monkeypatch):
    for name, value in modelserver.environment("mistral").items():
        monkeypatch.setenv(name, value)
    modelserver.script = lambda call: PAGES
    return modelserver


@contextmanager
def away():
    default_storage.is_away = True
    yield
    default_storage.is_away = False


def accept_one(user):
    return ask(stored(CODE), "Article 3", "to the authority within 72 hours", accepted_by=user)


def export(browser):
    return browser.post("/admin/export/", {"format": "json"})


def preview(browser):
    return browser.post("/admin/imports/", {"file": SimpleUploadedFile("a.jsonl", lines(STARCH))})


def test_an_upload_is_read_and_downloaded(any_storage, editor, browser):
    edition = after_reading(send(editor, LAW)).edition

    assert browser.get(reverse("review:original_file", args=[edition.uid])).getvalue() == LAW


def test_a_file_is_kept_once_and_a_half_written_one_replaced(any_storage):
    stored_files.put("editions/abc", b"la")
    for _ in range(2):
        kept_files.keep(ContentFile(b"law"), "abc")
    stored_files.put("editions/abc", b"law")

    assert stored_files.names_in("editions") == ["editions/abc"]
    assert stored_files.read("editions/abc") == b"law"


def test_ocr_is_paid_for_once_and_goes_with_its_upload(any_storage, editor, mistral):
    upload = send(editor, pdf := scan(), "scan.pdf")
    first, again = (ocr.recognise(pdf, "scan.pdf", lambda _: None) for _ in range(2))
    assert (first, len(mistral.calls)) == (again, 1)

    receiving.discard(upload)
    for folder in ("editions", kept_files.ocr_folder(upload.sha256)):
        assert stored_files.names_in(folder) == []


def test_an_export_is_downloaded_and_cleared_out(any_storage, editor, browser, monkeypatch):
    question = accept_one(editor)
    address = f"{export(browser).url}file/"
    small = browser.get(address)
    monkeypatch.setattr(sending, "SMALL_FILE_BYTES", 1)
    assert str(question.uid) in small.text
    assert browser.get(address).getvalue() == small.content

    monkeypatch.setattr(kept, "KEPT_FOR", timedelta(minutes=-1))
    export(browser)
    assert stored_files.names_in("exports") == [f"exports/{Export.objects.latest('pk').uid}"]


def test_a_preview_is_confirmed_or_cleared_out(any_storage, browser, monkeypatch):
    confirmed, old = preview(browser).url, preview(browser).url
    browser.post(confirmed)
    assert (QuestionDraft.objects.count(), len(stored_files.names_in("imports"))) == (1, 3)

    monkeypatch.setattr(previews, "KEPT_FOR", timedelta(minutes=-1))
    assert browser.get(old).status_code == 404
    assert stored_files.names_in("imports") == []


def test_an_upload_is_turned_down_while_the_storage_is_away(pathless, editor, browser):
    with away():
        page = browser.post(reverse("review:upload"), {"file": SimpleUploadedFile("a.html", LAW)})
        reply = Api(editor).upload(LAW)

    assert SAYS_SO in page.text
    assert (error_of(reply), reply.json()["error"]["message"]) == (
        (503, "storage_unavailable"),
        AWAY,
    )
    assert not Upload.objects.exists()


def test_an_upload_that_the_worker_could_not_reach_is_tried_again(pathless, editor):
    upload = send(editor, LAW)
    with away():
        assert (after_reading(upload).status, upload.message) == ("failed", AWAY)

    receiving.retry(upload, slug="", use_ocr=False)
    assert after_reading(upload).status == "ready"


def test_a_paid_ocr_reply_is_used_though_it_cannot_be_kept(pathless, editor, mistral):
    def answer_as_the_storage_goes(call):
        default_storage.is_away = True
        return PAGES

    mistral.script = answer_as_the_storage_goes
    assert after_reading(send(editor, scan(), "scan.pdf", use_ocr=True)).status == "ready"


def test_exports_and_previews_outlast_an_absence(pathless, editor, browser):
    accept_one(editor)
    file, previewed = f"{export(browser).url}file/", preview(browser).url
    with away():
        pages = [browser.get(file), browser.post(previewed), export(browser), preview(browser)]

    assert all(SAYS_SO in page.text for page in pages)
    assert [page.status_code for page in pages[:2]] == [503, 503]
    assert Export.objects.count() == 1
    assert [browser.get(each).status_code for each in (file, previewed)] == [200, 200]


def test_discarding_does_not_fail_over_a_file_that_stays(pathless, editor, caplog):
    upload = send(editor, LAW)
    with away():
        receiving.discard(upload)

    assert not Upload.objects.exists()
    assert AWAY in caplog.text
