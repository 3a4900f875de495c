import pytest

from generation.intake import ocr
from generation.intake.reading import OCR_WARNING, read_document
from regulations.chunks import ScannedFile
from regulations.uploads import receiving
from tests.modelserver import Fault
from tests.modelserver.ocr import FOOTER, HEADER, page_count
from tests.support.laws import SAMPLE
from tests.support.uploading import after_reading, scan, send

pytestmark = pytest.mark.once

PAGES = [
    "# Harbour Code\n\n## Article 1\n\n![img-0.jpeg](img-0.jpeg)\n\nThe pilot shall report to the",
    "master.\n\n## Article 2\n\nFees are:\n\n| Vessel | Fee |\n| --- | --- |\n| Barge | 40 |",
]


@pytest.fixture
def mistral(modelserver, worker_db, monkeypatch):
    for name, value in modelserver.environment("mistral").items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("QUIZSITE_MODEL", "rules")
    return modelserver


def test_a_scan_is_read_with_its_tables_and_without_headers_and_marked(mistral):
    mistral.script = lambda call: PAGES
    document = read_document(scan(), "scan.pdf", use_ocr=True)
    first, second = (chunk for chunk in document.chunks if chunk.section_type == "article")

    assert first.content == "The pilot shall report to the master."
    assert second.content == "Fees are:\nVessel | Fee\nBarge | 40"
    assert [unit.is_row for unit in second.units] == [False, True, True]
    assert HEADER not in str(document) and FOOTER not in str(document)
    assert document.warnings[0] == OCR_WARNING


def test_nothing_is_sent_unless_it_is_a_scan_and_staff_chose_it(mistral):
    with pytest.raises(ScannedFile, match="OCR is chosen"):
        read_document(scan(), "scan.pdf")

    assert OCR_WARNING not in read_document(SAMPLE.read_bytes(), "a.html", use_ocr=True).warnings
    assert mistral.calls == []


def test_without_a_key_the_refusal_names_it():
    with pytest.raises(ScannedFile, match="MISTRAL_API_KEY is set"):
        read_document(scan(), "scan.pdf", use_ocr=True)


def test_a_retry_pays_only_for_the_pages_that_failed(mistral, editor, monkeypatch):
    monkeypatch.setattr(ocr, "PAGES_PER_CALL", 2)
    replies = iter([Fault.status(503), PAGES, Fault.bad_key(), ["## Article 3\n\nIt applies."]])
    mistral.script = lambda call: next(replies)

    upload = after_reading(send(editor, scan(3), "scan.pdf", use_ocr=True))
    assert (upload.status, upload.is_scan) == ("failed", True)
    assert "refused the key in MISTRAL_API_KEY" in upload.message
    assert "test-key" not in upload.message

    receiving.retry(upload, slug="", use_ocr=True)
    assert after_reading(upload).edition.chunks.filter(section_type="article").count() == 3
    assert [page_count(call.body) for call in mistral.calls] == [2, 2, 1, 1]


def test_a_reply_that_lacks_pages_is_not_taken_for_the_whole(mistral):
    mistral.script = lambda call: PAGES

    with pytest.raises(ScannedFile, match="returned 2 of 3 pages"):
        read_document(scan(3), "scan.pdf", use_ocr=True)


@pytest.mark.parametrize(
    ("pages", "text"),
    [
        (["the har-", "", "bour master"], "the harbour master"),
        (["the pilot, or", "b) the master"], "the pilot, or\n\nb) the master"),
        (["## Fees", "are due"], "## Fees\n\nare due"),
        (["It ends.", "Article 2"], "It ends.\n\nArticle 2"),
    ],
)
def test_pages_are_joined_only_inside_a_sentence(pages, text):
    assert ocr.joined(pages) == text
