"""The map, the charts and Home, by bank and objective."""

import pytest

from review.banks import editing
from review.insights.acceptance import acceptance
from review.insights.costs import costs
from review.insights.scope import Scope
from review.models.filling import FillRun
from tests.review.dashboard.support import accept, add, add_job, reject, visit, words
from tests.support.goals import a_bank


@pytest.fixture
def bank(first, rita):
    objectives = {"Reports": (["Article 3", "Recital 1"], 2), "Fees": (["Article 5"], 1)}
    bank = a_bank(first, objectives, ("en", "de"))
    job, left_out = add_job(first, "2"), add(first, "Article 5")
    FillRun.objects.create(fill=bank.fills.create(), run=job.run, objective=bank.objectives.first())
    for question in (add(first, job=job), add(first, "Article 6", add_job(first, "5")), left_out):
        accept(question, rita)
    reject(add(first, "Article 5"), rita)
    editing.place(bank, left_out, None)
    return bank


def test_the_map_shows_a_bank_s_own_provisions_and_questions(client, bank, eddie):
    def cells(**query):
        page = visit(client, eddie, "review:coverage", bank="pilots", **query)
        found = page.xpath(".//div[@class='qs-map-cells']/a")
        return [(each.text, each.get("class").rpartition("-")[2]) for each in found]

    assert cells() == [("1", "missing"), ("3", "accepted"), ("5", "missing")]
    assert cells(objective=bank.objectives.last().uid) == [("5", "missing")]
    assert {state for _, state in cells(language="de")} == {"missing"}
    assert "There is no bank “x”" in words(visit(client, eddie, "review:coverage", bank="x"))


def test_the_charts_count_a_bank_s_decisions_and_runs(client, bank, rita):
    def figures(scope):
        rate = acceptance(scope).overall
        return rate.accepted, rate.rejected, sum(cost.usd for cost in costs(scope))

    assert figures(Scope()) == (3, 1, 7)
    assert figures(Scope(bank=bank)) == (1, 1, 2)
    assert figures(Scope(bank=bank, objective=bank.objectives.last())) == (0, 1, 0)
    assert "50%" in words(visit(client, rita, "review:charts", bank="pilots"))


@pytest.mark.once
def test_home_shows_each_bank_s_progress(client, bank, rita):
    home = words(visit(client, rita, "admin:index"))

    assert "Pilots English 1 of 3 2 missing German 0 of 3 3 missing" in home
