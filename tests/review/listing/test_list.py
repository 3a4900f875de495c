"""Filtering, searching and ordering, in the list and in the inbox."""

import pytest
from django.db import connection
from django.http import QueryDict
from django.test.utils import CaptureQueriesContext

from generation.models import AgentRun, Finding, Job, QuestionDraft
from review import approvals, assigning, decisions, inbox, tags
from review.filtering import QuestionFilter
from review.pages.listing import questions as list_page
from tests.support.amending import ask
from tests.support.banks import add_question
from tests.support.listing import LIST
from tests.support.reviewing import seen


@pytest.fixture
def mixed(law, rita, ravi, client):
    """Three pending questions that differ in every way, by the letters a to c."""
    a = ask(law, "Article 1", "naval bases", stem="Which bases are exempt?")
    b = add_question(law, "essay", "Article 3", None, difficulty="hard", question="Équipe: why?")
    c = add_question(law, "numerical", "Article 6", None, difficulty="medium")
    run = AgentRun.objects.create(config={}, concurrency=1, edition=law)
    job = Job.objects.create(run=run, ordinal=0, input={})
    QuestionDraft.objects.filter(pk=c.pk).update(language="fr", job=job)
    assigning.assign([b.pk], rita)
    assigning.assign([c.pk], ravi)
    tags.set_tags(b, "Exam")
    client.force_login(rita)
    return {"a": a, "b": b, "c": c}


def listed(client, query, questions):
    letters = {question.pk: letter for letter, question in questions.items()}
    rows = client.get(f"{LIST}?{query}", follow=True).context["rows"]
    return "".join(letters[row.question.pk] for row in rows)


def test_the_list_and_the_inbox_select_and_order_alike(client, mixed, rita):
    expected = {
        "regulation=harbours&order=provision": "abc",
        "regulation=other": "",
        "provision=article 3": "b",
        "type=numerical": "c",
        "difficulty=hard": "b",
        f"run={AgentRun.objects.get().uid}": "c",
        "assignee=:me": "b",
        "assignee=:nobody": "a",
        "assignee=ravi": "c",
        "tag=exam": "b",
        "language=fr": "c",
        "status=rejected": "",
        "reason=disputed": "",
        "type=essay&language=fr": "",
        "q=EXEMPT bases": "a",
        'q="exempt bases"': "",
        'q="are exempt"': "a",
        "q=équipe": "b",
        "q=%25": "",
        "q=article 6": "c",
        f"q={mixed['b'].uid}": "b",
        "order=-provision": "cba",
        "order=regulation": "abc",
        "order=type": "bac",
        "order=difficulty": "acb",
        "order=-difficulty": "bca",
        "order=run": "cab",
        "order=assignee": "cba",
        "order=tag": "bac",
        "order=language": "abc",
    }
    letters = {question.pk: letter for letter, question in mixed.items()}
    for query, wanted in expected.items():
        chosen = QuestionFilter(QueryDict(query), rita)
        in_list = "".join(letters[each.pk] for each in chosen.questions())
        in_inbox = "".join(letters[each.question_id] for each in chosen.items(inbox.waiting()))
        assert (query, in_list, in_inbox) == (query, wanted, wanted)


def test_findings_tell_a_flag_from_a_warning(client, three, rita):
    questions = dict(zip("abc", three, strict=True))
    for question, severity in zip(three[1:], ("warning", "error"), strict=True):
        failed = {"concern": "quality", "outcome": "failed", "severity": severity}
        Finding.objects.create(revision=question.latest, name=f"odd_{severity}", **failed)
    client.force_login(rita)

    expected = {"flagged": "c", "clean": "ab", "warned": "bc", "odd_warning": "b"}
    assert {name: listed(client, f"findings={name}", questions) for name in expected} == expected
    assert listed(client, "order=findings", questions) == "cab"
    assert all(words in client.get(LIST).text for words in ("1 warning", "Odd error"))


def test_the_query_strings_of_djangos_admin_still_work(client, mixed, law, rita):
    decisions.accept(seen(mixed["a"]), rita)
    expected = {
        "status__exact=accepted": "a",
        "latest__type=essay": "b",
        "latest__difficulty__exact=medium&_facets=True": "c",
        f"provision__regulation__id__exact={law.regulation_id}&status__exact=pending&p=1": "bc",
        f"provision__regulation__id__exact={'9' * 30}": "",
        f"job__run={AgentRun.objects.get().pk}": "c",
        "job__run=x": "",
        "o=-1": "cba",
    }
    assert {query: listed(client, query, mixed) for query in expected} == expected


@pytest.mark.once
def test_a_filter_that_makes_no_sense_says_why_and_selects_nothing(client, mixed):
    for query, cause in {"type=poem": "Type:", "q=%00": "Search:", "order=x": "Order:"}.items():
        response = client.get(f"{LIST}?{query}")
        assert (response.context["rows"], response.context["for_me"]) == ([], 0)
        assert f"This filter selects nothing. {cause}" in response.text


def test_the_button_offers_what_the_inbox_would_hand_out(client, mixed):
    assert "Review 2 in the inbox" in client.get(LIST).text
    assert "in the inbox</a>" not in client.get(f"{LIST}?language=fr").text
    page = client.get(f"{LIST}?tag=Exam").text
    assert 'href="/admin/inbox/?tag=Exam"' in page
    assert "Review 1 in the inbox" in page


def test_pages_keep_the_filter(client, mixed, monkeypatch):
    monkeypatch.setattr(list_page, "PAGE_SIZE", 2)
    pages = ("page=2", "page=99", "page=x", "regulation=harbours&page=2")
    assert [listed(client, query, mixed) for query in pages] == ["c", "c", "ab", "c"]
    assert "?regulation=harbours&amp;page=2" in client.get(f"{LIST}?regulation=harbours").text


@pytest.mark.once
def test_a_row_does_not_tell_what_the_first_reviewer_thought(client, three, law, rita, ravi, eddie):
    approvals.require(law.regulation, 2, eddie)
    decisions.accept(seen(three[0]), rita)
    decisions.reject(seen(three[1]), rita, "", "trivial")
    client.force_login(ravi)

    rows = client.get(LIST).context["rows"][:2]
    shown = {(row.question.status, row.remark) for row in rows}
    assert shown == {("pending", "Needs a second reviewer")}


def test_an_empty_list_says_what_to_do(client, eddie):
    client.force_login(eddie)
    assert "tick its provisions and start a run" in client.get(LIST).text


def test_the_queries_do_not_grow_with_the_rows(client, mixed, law):
    def counts():
        found = []
        for query in ("", "difficulty=hard", "tag=exam&order=run"):
            with CaptureQueriesContext(connection) as queries:
                client.get(f"{LIST}?{query}")
            found.append(len(queries))
        return found

    few = counts()
    tags.add([ask(law, "Article 5", "the fee").pk for _ in range(8)], "exam, fees")
    assert counts() == few == [24, 23, 24]


def test_no_pair_of_filters_is_planned_as_the_product_of_two_lists(rita):
    """SQLite would take half a minute over it in a large bank, and no time in a test."""
    for query in ("findings=flagged&assignee=:nobody", "findings=warned&tag=exam"):
        counted = QuestionFilter(QueryDict(query), rita).questions().order_by().values("pk")
        assert "latest_id=? AND rowid=?" not in counted.explain()
