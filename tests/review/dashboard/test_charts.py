from collections import Counter
from datetime import date, timedelta
from decimal import Decimal
from uuid import uuid4

import pytest
from django.utils import timezone

from generation.models import AgentCall, AgentRun
from generation.revisions import append_revisions
from regulations.editions import make_current
from regulations.models import Regulation
from review import approvals, undoing
from review.insights.acceptance import Acceptance, Rate, acceptance
from review.insights.agreement import Pair, agreement
from review.insights.costs import costs
from review.insights.scope import Scope
from review.models import Review
from tests.review.dashboard.support import accept, add, add_job, reject, table, visit, words
from tests.support.amending import CODE, edited, stored
from tests.support.reviewing import reword


def charts(client, user, **query):
    return visit(client, user, "review:charts", **query)


def improve(question, usd="0", **run):
    """As a run of its own does, when a reviewer asks."""
    chunk = question.latest.chunk
    job = add_job(chunk.edition, usd, kind="improve", **run)
    job.input["revision"] = question.latest_id
    job.save()
    append_revisions(question, [question.latest.draft()], chunk, job=job)
    return question


def test_the_rate_counts_single_decisions_that_stand(client, first, rita):
    accept(add(first), rita)
    accept(improve(add(first)), rita)
    reword(changed := add(first), rita)
    accept(changed, rita)
    reject(add(first), rita, "wrong_key")
    reject(add(first, model="mistral:b"), rita, "wrong_key")
    undoing.undo(reject(mind_changed := add(first, model="mistral:b"), rita, "unclear"), rita)
    accept(mind_changed, rita)
    undoing.undo(accept(add(first), rita), rita)
    for _ in range(2):
        accept(add(first, model="google:c"), rita, batch=uuid4())
    reject(add(first), rita, "trivial", batch=uuid4())
    Review.objects.create(revision=add(first).latest, action="accept", automatic=True)

    page = charts(client, rita)

    assert "67% 4 accepted in 6 decisions" in words(page)
    assert "2 accepted in bulk, 1 rejected in bulk, 1 accepted automatically" in words(page)
    assert [row[1:] for row in table(page, "Acceptance rate by day")] == [
        ["2", "2", "2", "67%", "2"]
    ]
    assert table(page, "Acceptance rate by model") == [
        ["openai:a", "1", "2", "1", "75%", "0"],
        ["mistral:b", "1", "0", "1", "50%", "0"],
        ["google:c", "0", "0", "0", "none", "2"],
    ]
    assert table(page, "Reasons") == [
        ["The key is wrong", "2", "67%"],
        ["Not worth asking", "1", "33%"],
    ]
    assert page.xpath(".//*[@class='qs-upright']/rect/@height") == ["33.33%", "33.33%"]


def test_the_filters_narrow_to_a_period_and_a_regulation(client, first, rita, monkeypatch):
    long_ago = timezone.now() - timedelta(days=20)
    with monkeypatch.context() as patch:
        patch.setattr(timezone, "now", lambda: long_ago)
        reject(add(first, job=add_job(first, "1")), rita)
    accept(add(first, job=add_job(first, "2")), rita)
    Regulation.objects.create(slug="other", title="Another act")

    for query, rate, spent in [
        ({}, "1 accepted in 2 decisions", "$3.00"),
        ({"days": 7, "regulation": "harbours"}, "1 accepted in 1 decision", "$2.00"),
        ({"days": "soon", "regulation": "gone"}, "1 accepted in 2 decisions", "$3.00"),
    ]:
        page = charts(client, rita, **query)
        assert rate in words(page)
        assert table(page, "Cost")[0][1] == spent
    assert "There is no regulation “gone”. That filter was left out." in words(page)
    assert charts(client, rita, regulation="other").xpath(".//table") == []


@pytest.mark.parametrize(
    ("last", "unit", "start", "count"),
    [
        (date(2030, 1, 4), "day", date(2030, 1, 2), 3),
        (date(2030, 2, 4), "week", date(2029, 12, 31), 6),
        (date(2030, 12, 4), "month", date(2030, 1, 1), 12),
    ],
)
def test_the_timeline_keeps_idle_periods_in_a_unit_that_suits(last, unit, start, count):
    found = Acceptance(by_day={date(2030, 1, 2): Rate(3, 0, 1), last: Rate(rejected=2)})

    chosen, rates = found.over_time()

    assert (chosen, min(rates)) == (unit, start)
    assert [rate.share for rate in rates.values()] == [0.75, *[None] * (count - 2), 0]


def test_cost_is_shared_among_the_questions_in_the_bank(client, first, rita):
    one, other = add_job(first, "1.00"), add_job(first, "0.50")
    accept(improve(add(first, job=one), "0.30", writers=("google:c", "google:c")), rita)
    accept(add(first, job=other), rita, batch=uuid4())
    undoing.undo(accept(add(first, job=one), rita), rita)
    reject(add(first, job=one), rita)
    accept(add(first, job=add_job(first, "0.40", prompts={"writer": 2, "essay": 3})), rita)
    add(first, job=add_job(first, "5", ("mistral:b", "mistral:b")))
    accept(add(first, job=add_job(first, "0", ("local:d", "local:d"), unpriced_calls=1)), rita)
    accept(add(first, job=add_job(first, "0", ("rules", "rules"))), rita)
    add_job(first, "9", kind=AgentRun.Kind.AUDIT)

    page = charts(client, rita)

    assert table(page, "Cost") == [
        ["local:d, prompts v1", "unknown", "1", "0", "0", "unknown"],
        ["mistral:b, prompts v1", "$5.00", "0", "0", "1", "none yet"],
        ["openai:a, prompts v1", "$1.80", "2", "1", "1", "$0.90"],
        ["openai:a, writer.v2, other prompts v1", "$0.40", "1", "0", "0", "$0.40"],
        ["rules, no prompts", "$0.00", "1", "0", "0", "$0.00"],
    ]
    assert "2 of 4 drafts accepted, 1 of them in bulk. $0.60 each if the 1 pending" in words(page)


def test_two_writing_models_bear_their_own_calls_and_share_the_critics(first, rita):
    job = add_job(first, "10", ("openai:a", "mistral:b"))
    calls = [("conceptual", "openai:a", 1)] * 2 + [("practical", "mistral:b", 2)]
    for role, model, usd in [*calls, ("judge", "mistral:b", 6)]:
        AgentCall.objects.create(job=job, role=role, model=model, cost_usd=usd, seconds=1)
    for model in ("openai:a", "openai:a", "mistral:b"):
        accept(add(first, job=job, model=model), rita)

    assert {cost.model: (cost.usd, cost.each) for cost in costs(Scope())} == {
        "openai:a": (Decimal(2 + 4), Decimal(3)),
        "mistral:b": (Decimal(2 + 2), Decimal(4)),
    }


@pytest.fixture
def strict(first, eddie):
    approvals.require(first.regulation, 2, eddie)
    return first


def test_kappa_on_twenty_blind_double_reviews(client, strict, rita, ravi, eddie):
    verdicts = [(accept, accept)] * 10 + [(reject, reject)] * 5
    verdicts += [(accept, reject)] * 4 + [(reject, accept)]
    for number, (ritas, ravis) in enumerate(verdicts):
        if number == 19:
            assert table(charts(client, rita), "Agreement") == [
                ["rita and ravi", "19", "10", "5", "too few", "none"]
            ]
        question, turns = add(strict), [(ritas, rita), (ravis, ravi)]
        for verdict, reviewer in turns[:: 1 if number % 2 else -1]:
            verdict(question, reviewer)
    accept(question, eddie)

    page = charts(client, rita)

    # They agree on 0.75. Rita accepts 0.7 and Ravi 0.55, so chance gives 0.385 + 0.135.
    assert agreement(Scope())[0].kappa == pytest.approx((0.75 - 0.52) / (1 - 0.52))
    assert table(page, "Agreement") == [["rita and ravi", "20", "10", "5", "75%", "0.48"]]
    assert "Kappa 0.48: moderate." in words(page)


def test_there_is_no_kappa_if_every_verdict_is_the_same():
    pair = Pair(("rita", "ravi"), Counter({(True, True): 30}))

    assert (pair.share, pair.kappa) == (1, None)


@pytest.mark.once
def test_undone_and_bulk_verdicts_make_no_double_review(strict, rita, ravi):
    undoing.undo(reject(undone := add(strict), rita), rita)
    accept(undone, ravi)
    accept(first_in_bulk := add(strict), rita, batch=uuid4())
    accept(first_in_bulk, ravi)
    accept(second_in_bulk := add(strict), rita)
    accept(second_in_bulk, ravi, batch=uuid4())
    assert agreement(Scope()) == []

    accept(undone, rita)

    assert [pair.verdicts for pair in agreement(Scope())] == [{(True, True): 1}]


@pytest.mark.once
def test_opinions_on_either_side_of_an_amendment_are_not_compared(strict, rita, ravi):
    reject(question := add(strict), rita)
    make_current(stored(edited(CODE, "injures a person", "harms anyone", "five years", "a year")))

    assert accept(question, ravi).action == "approve"
    assert agreement(Scope()) == []


@pytest.mark.once
def test_a_first_opinion_changes_nothing_that_the_second_reviewer_sees(client, strict, rita, ravi):
    job = add_job(strict, "1")
    liked, disliked = add(strict, job=job), add(strict, job=job)
    pages = ("review:charts", "review:coverage", "review:quality")
    before = [words(visit(client, ravi, name)) for name in pages]

    accept(liked, rita)
    reject(disliked, rita, "wrong_key")

    assert [words(visit(client, ravi, name)) for name in pages] == before
    assert acceptance(Scope()).overall == Rate()
