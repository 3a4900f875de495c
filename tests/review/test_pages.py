import lxml.html
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from generation.models import AgentRun, QuestionDraft
from quizsite.accounts.models import ApiKey
from regulations.ingest import ingest
from regulations.models import Edition
from review import decisions
from tests.support.banks import QUOTE
from tests.support.laws import SAMPLE, SAMPLE_SLUG, article, page, text
from tests.support.replies import QUESTION, by_role, written
from tests.support.reviewing import as_shown, bank, reword, seen
from tests.support.uploading import read_uploads
from tests.support.work import generate

pytestmark = pytest.mark.once

MARKUP = "<script>alert(1)</script>"


def url(name, *arguments):
    return reverse(f"review:{name}", args=arguments)


def pages_of(question):
    run = question.job.run
    return [
        "/admin/",
        url("question", question.uid),
        url("edit", question.uid),
        url("regulation", run.edition.regulation.slug),
        url("run", run.uid),
        url("job", run.uid, 0),
        "/admin/generation/questiondraft/",
        "/admin/generation/agentrun/",
        "/admin/regulations/regulation/",
        url("quality"),
    ]


@pytest.fixture
def as_editor(client, editor):
    client.force_login(editor)
    return client


def test_each_role_reaches_its_own_pages_and_no_others(
    client, question, consumer, reviewer, editor
):
    edition, run = question.job.run.edition, question.job.run
    editors_only = [
        url("upload"),
        url("audits"),
        "/admin/generation/pipelinesettings/",
        "/admin/generation/writerfocus/add/",
        url("regulation", SAMPLE_SLUG),
        url("estimate", edition.uid),
        url("make_current", edition.uid),
        url("control_run", run.uid),
    ]
    for user in (None, consumer):
        if user:
            client.force_login(user)
        for address in pages_of(question) + editors_only:
            assert client.get(address).url.startswith("/admin/login/"), address

    client.force_login(reviewer)
    assert {client.get(address).status_code for address in pages_of(question)} == {200}
    assert {client.post(address).status_code for address in editors_only} == {403}

    client.force_login(editor)
    assert 403 not in {client.post(address).status_code for address in editors_only}
    assert client.get("/admin/auth/user/").status_code == 403


def test_markup_in_a_law_a_reply_or_a_comment_stays_text(as_editor, editor, modelserver):
    escaped = MARKUP.replace("<", "&lt;")
    law = page(article(1, text(f"Pilots shall type {escaped} daily."), heading=escaped))
    edition = ingest(law.replace("Safety Code", escaped[:14]).encode(), f"{MARKUP}.html").edition
    reply = written(
        question=f"Who types {MARKUP}?",
        options=QUESTION["options"] | {"A": MARKUP},
        evidence=[f"shall type {MARKUP} daily"],
    )
    modelserver.script = by_role(
        conceptual=reply, practical={"questions": [], "skip_reason": MARKUP}
    )
    generate(edition)
    question = QuestionDraft.objects.get()
    decisions.reject(seen(question), editor, MARKUP)

    for address in pages_of(question):
        html = as_editor.get(address).text
        assert "<script>alert" not in html, address
        assert "&lt;script&gt;" in html, address


def test_the_inbox_shows_the_question_its_evidence_and_the_agents(as_editor, question):
    html = as_editor.get(url("inbox"), follow=True).text

    assert "How soon must a report be filed?" in html
    assert [mark.text_content() for mark in lxml.html.fromstring(html).iter("mark")] == [QUOTE]
    assert "Score 9 of 10" in html
    assert "Accurate, and tests its own skill." in html


def test_a_rule_based_question_is_labelled_and_its_critics_shown_as_not_run(as_editor, edition):
    generate(edition, "Article 8", model="rules", profile="rigorous")
    html = as_editor.get(url("inbox"), follow=True).text

    assert "Rule-based" in html
    assert html.count("Not run: no model") == 4


def test_deciding_goes_through_the_inbox_to_its_end(as_editor, edition, modelserver):
    generate(edition, "Article 7", "Article 8")
    address = as_editor.get(url("inbox")).url
    for _ in range(4):
        address = as_editor.post(address, {"action": "accept", "revision": 1}).url

    assert len(bank()) == 4
    assert "Nothing is waiting" in as_editor.get(address).text


def test_a_refused_decision_keeps_what_was_typed(as_editor, question, reviewer):
    decisions.reject(seen(question), reviewer, "No.")
    form = {"action": "accept", "revision": 1, "status": "pending", "comment": "My long comment"}
    response = as_editor.post(url("question", question.uid), form)

    assert (response.status_code, bank()) == (409, [])
    assert "has become rejected" in response.text
    assert "My long comment" in response.text


def test_the_edit_form_saves_a_revision_and_survives_a_conflict(as_editor, question, reviewer):
    address = url("edit", question.uid)
    form = as_shown(as_editor.get(address)) | {"question": "My wording?", "key": "A"}
    reword(question, reviewer)

    refused = as_editor.post(address, form)
    assert refused.status_code == 409
    assert "My wording?" in refused.text

    assert as_editor.post(address, as_shown(refused)).status_code == 302
    question.refresh_from_db()
    assert (question.latest.number, question.latest.content["correct_answer"]) == (3, "A")


def test_uploading_twice_stores_once_and_a_bad_file_is_explained(as_editor):
    def upload(data):
        address = as_editor.post(url("upload"), {"file": SimpleUploadedFile("a.html", data)}).url
        read_uploads()
        # A reload that the next poll overtakes.
        as_editor.get(address)
        return as_editor.get(address, follow=True)

    [news] = upload(SAMPLE.read_bytes()).context["messages"]
    assert "12 articles" in str(news)
    assert "already stored" in upload(SAMPLE.read_bytes()).text
    assert "Cannot read a.html" in upload(b"%PDF-1.4").text
    assert Edition.objects.count() == 1


def test_ticked_provisions_are_estimated_and_then_run(as_editor, edition, modelserver):
    form = {"provisions": ["Article 3", "Article 8"], "model": "", "budget": "2.50"}

    shown = as_editor.post(url("estimate", edition.uid), form).text
    assert "about 18" in shown
    assert "about $0." in shown
    assert not AgentRun.objects.exists()

    as_editor.post(url("regulation", SAMPLE_SLUG), form)
    run = AgentRun.objects.get()
    assert ([job.label for job in run.jobs.all()], run.budget_usd) == (form["provisions"], 2.5)
    assert "No worker is running" in as_editor.get(url("run", run.uid)).text


def test_a_run_with_nothing_ticked_does_not_start(as_editor, edition):
    assert "Tick at least one" in as_editor.post(url("regulation", SAMPLE_SLUG), {"model": ""}).text
    assert not AgentRun.objects.exists()


def test_staff_create_and_revoke_only_their_own_keys(as_editor, editor, reviewer):
    theirs = ApiKey.objects.create(user=reviewer, prefix="qs_other", sha256="0")
    response = as_editor.post("/admin/accounts/apikey/add/", {"scope": "read", "user": reviewer.pk})
    mine = ApiKey.objects.get(user=editor)

    assert response.context["secret"].startswith(mine.prefix)
    assert response.context["secret"] not in as_editor.get("/admin/accounts/apikey/").text

    as_editor.post(
        "/admin/accounts/apikey/", {"action": "revoke", "_selected_action": [mine.pk, theirs.pk]}
    )
    assert list(ApiKey.objects.filter(revoked_at=None)) == [theirs]
