"""The record of a bank: its formats, its streaming, and the command."""

import hashlib
import json

import pytest
from asgiref.sync import async_to_sync
from django.core.management import call_command
from django.db import connection
from django.test import AsyncClient
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from lxml import html

from quizsite.accounts import roles
from regulations.ingest import ingest
from regulations.refusals import Refused
from review import decisions
from review.record import building, files
from tests.review.record.reading import LOG, csv_rows, download, signed_in, words_of
from tests.support.amending import CODE, as_json, ask
from tests.support.reviewing import reword, seen

pytestmark = pytest.mark.once

QUOTE = "to the authority within 72 hours"
MARKUP = "<img src=x><!-- questions -->"


@pytest.fixture
def other(first):
    law = as_json(CODE, title="Regulation 2031/9 (Anchorage Code)")
    edition = ingest(json.dumps(law).encode(), "anchorage.json", slug="anchorage").edition
    return ask(edition, "Article 6", "green light")


def ids(user, **query):
    return [each["id"] for each in json.loads(download(user, "json", **query))["questions"]]


def add_decided(edition, user, count):
    for _ in range(count):
        reword(ask(edition, "Article 3", QUOTE, accepted_by=user), user)


def test_the_json_has_a_version_a_cover_and_each_regulations_questions_together(
    pending, other, first, rita
):
    later = ask(first, "Article 6", "green light", accepted_by=rita)
    data = json.loads(download(rita, "json"))

    assert (data["format_version"], data["made_by"]) == (1, "rita")
    assert [each["id"] for each in data["questions"]] == [
        str(each.uid) for each in (pending, later, other)
    ]
    assert [each["slug"] for each in data["regulations"]] == ["harbours", "anchorage"]
    assert data["editions"][0]["sha256"] == first.sha256
    assert [data["counts"][key] for key in ("questions", "in_bank", "decisions")] == [3, 1, 1]
    assert ids(rita, regulation="anchorage") == [str(other.uid)]
    assert ids(rita, status="accepted") == [str(later.uid)]


def test_the_document_stands_alone_and_says_where_it_ends(pending, other, rita):
    file, page = (html.fromstring(download(rita, name)) for name in ("html", "print"))

    assert file.xpath("//link | //script | //a") == page.xpath("//style | //script") == []
    assert len(file.xpath("//article")) == len(page.xpath("//article")) == 2
    assert "End of the record of 2 questions" in file.text_content()


def test_markup_stays_text(first, rita):
    rita.first_name = MARKUP
    rita.save()
    question = ask(first, "Article 3", QUOTE, stem=MARKUP)
    decisions.reject(seen(question), rita, MARKUP)
    reword(question, rita)
    addresses = [reverse("review:record", args=[question.uid]), reverse(LOG)]
    pages = [signed_in(rita).get(address, {"q": MARKUP}).text for address in addresses]
    pages.append(signed_in(rita).get(reverse("review:bank_record"), {"q": MARKUP}).text)

    for markup in (*pages, download(rita, "html")):
        assert "<img src=x" not in markup
        assert MARKUP in words_of(markup)


def test_no_cell_of_the_csv_is_a_formula(first, rita):
    question = ask(first, "Article 3", QUOTE, stem="=1+1")
    decisions.reject(seen(question), rita, "@SUM(A1);+2\n-3")
    drafted, rejected = csv_rows(rita)

    assert (drafted["Question"], rejected["Comment"]) == ("'=1+1", "'@SUM(A1);'+2\n'-3")


def test_the_csv_shows_what_a_revision_changed(pending, rita):
    reword(pending, rita, "What about it?")
    revised = csv_rows(rita)[1]

    assert (revised["Event"], revised["By"]) == ("Revised", "rita")
    assert revised["Changes"] == "Question: What about [-to the authority within 72 hours-][+it+]?"


@pytest.mark.parametrize("format", files.FORMATS)
def test_queries_grow_with_the_batches_and_not_with_the_questions(first, rita, format, monkeypatch):
    def queries():
        client = signed_in(rita)
        with CaptureQueriesContext(connection) as made:
            client.get(reverse("review:bank_record"), {"format": format}).getvalue()
        return len(made)

    add_decided(first, rita, 1)
    for_one = queries()
    add_decided(first, rita, 3)
    assert queries() == for_one

    monkeypatch.setattr(building, "BATCH_SIZE", 1)
    assert queries() == for_one + 3 * 11


def test_the_pages_make_a_fixed_number_of_queries(pending, first, rita, django_assert_num_queries):
    client = signed_in(rita)
    pages = {
        reverse("review:record", args=[pending.uid]): 23,
        reverse("review:bank_record"): 8,
        reverse(LOG): 10,
    }
    for stem in ("By when?", "How soon?"):
        reword(pending, rita, stem)
        add_decided(first, rita, 2)
        for address, count in pages.items():
            with django_assert_num_queries(count):
                client.get(address)


def test_under_asgi_a_batch_is_read_only_when_the_last_has_been_sent(first, rita, monkeypatch):
    add_decided(first, rita, 3)
    batches, read = [], building.Rows
    monkeypatch.setattr(building, "BATCH_SIZE", 1)
    monkeypatch.setattr(files, "_BLOCK_SIZE", 1)
    monkeypatch.setattr(building, "Rows", lambda *given: batches.append(given) or read(*given))

    async def fetch():
        client = AsyncClient()
        await client.aforce_login(rita)
        response = await client.get(reverse("review:bank_record"), {"format": "json"})
        return [(len(batches), block) async for block in response]

    progress, blocks = zip(*async_to_sync(fetch)(), strict=True)
    assert progress == (0, 1, 2, 3, 3)
    assert len(json.loads(b"".join(blocks))["questions"]) == 3


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"format": "pdf"}, "There is no format “pdf”"),
        ({"regulation": "nowhere"}, "There is no regulation 'nowhere'"),
        ({"status": "lost"}, "Status: Select a valid choice"),
        ({"status": "accepted"}, "No question matches"),
        ({"q": "\x00"}, "Null characters"),
    ],
)
def test_a_bad_request_names_its_cause(pending, rita, query, cause):
    response = signed_in(rita).get(reverse("review:bank_record"), {"format": "csv", **query})

    assert response.status_code == 400
    assert cause in words_of(response.text)


def test_a_consumer_gets_none_of_it(pending, client):
    consumer = roles.create_user("cora", "consumer")
    consumer.is_staff = True
    consumer.save()
    for address in (
        reverse("review:record", args=[pending.uid]),
        reverse("review:bank_record"),
        reverse(LOG),
    ):
        assert signed_in(consumer).get(address, {"format": "json"}).status_code == 403
        assert client.get(address, {"format": "json"}).status_code == 302


def test_the_command_goes_by_the_files_ending_and_prints_its_hash(
    pending, other, tmp_path, capsysbinary
):
    call_command("record", "--regulation", "anchorage", "-o", str(file := tmp_path / "r.CSV"))
    digest = hashlib.sha256(file.read_bytes()).hexdigest()

    assert f"1 question. SHA-256: {digest}" in capsysbinary.readouterr().err.decode()
    assert file.read_text("utf-8-sig").splitlines()[1].startswith(f'"{other.uid}","anchorage"')

    call_command("record", "--question", str(pending.uid))
    data = json.loads(capsysbinary.readouterr().out)
    assert (data["made_by"], [each["id"] for each in data["questions"]]) == (
        None,
        [str(pending.uid)],
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--regulation", "nowhere"], "There is no regulation"),
        (["--question", "7"], "invalid UUID"),
        (["--question", "0" * 32], "There is no question"),
        (["--question", "0" * 32, "--language", "en"], "cannot be combined with --language"),
        (["--status", "accepted"], "No question matches"),
        (["-o", "."], "Cannot write"),
    ],
)
def test_the_command_refuses_in_one_line(pending, arguments, cause):
    with pytest.raises(Refused, match=cause):
        call_command("record", *arguments)
