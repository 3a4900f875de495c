"""The page that estimates, pilots and fills."""

import pytest
from django.urls import reverse

from generation.models import AgentRun
from generation.runs import control
from review import decisions
from review.banks.gaps import Gap
from review.models import Objective
from tests.support.banks import add_question
from tests.support.goals import a_bank
from tests.support.reviewing import seen

pytestmark = pytest.mark.once

PAGE = reverse("review:bank_fill", args=["pilots"])
MARKUP = "<b>bold</b>"


@pytest.fixture
def bank(edition, editor, client, modelserver):
    client.force_login(editor)
    return a_bank(edition, {MARKUP: (["Article 7"], 99), "Incidents": (["Article 8"], 2)})


def test_the_pilot_and_then_one_objective(bank, client, edition, editor):
    decisions.reject(seen(add_question(edition)), editor, f"No {MARKUP}")
    html = client.get(PAGE).text
    assert "Write a pilot of 10" in html and "of its 99" in html and "No &lt;b&gt;" in html
    assert html.index('value="pilot"') < html.index('name="objective"')
    html = client.post(PAGE, {"action": "pilot"}, follow=True).text
    assert "0 of 10 delivered" in html and "No worker is running" in html and MARKUP not in html
    assert client.post(PAGE, {"action": "pilot"}).status_code == 409

    client.post(PAGE, {"action": "cancel", "fill": bank.fills.get().pk})
    assert client.get(PAGE, {"part": "progress"})["HX-Trigger"] == "runs-ended"
    client.post(PAGE, {"objective": bank.objectives.last().uid, "budget": "1"})
    run = AgentRun.objects.get(status="queued")
    assert (run.count, run.budget_usd) == (2, 1)
    control.pause(run.pk, "Spent.")
    client.post(PAGE, {"action": "resume", "fill": bank.fills.last().pk, "new-budget": "3"})
    assert AgentRun.objects.get(status="queued").budget_usd == 3


@pytest.mark.parametrize(("target", "warns"), [(10, False), (15, False), (18, True), (21, True)])
def test_a_target_is_a_stretch_only_near_the_upper_figure(target, warns):
    gap = Gap(Objective(target=target), 0, 0, [], [], supports=10, supports_at_most=20)
    assert gap.is_a_stretch == warns


def test_bad_input_orders_nothing_and_keeps_what_was_typed(bank, client):
    for sent in (
        {"action": "fill", "budget": "-1"},
        {"action": "fill", "model": "gone"},
        {"objective": "9"},
        {"action": "resume", "fill": "x"},
        {},
    ):
        response = client.post(PAGE, sent | {"token_budget": "4321"})
        assert response.status_code == 400 and 'value="4321"' in response.text
    assert client.post(PAGE, {"action": "estimate"}).status_code == 200
    assert not AgentRun.objects.exists()


def test_a_reviewer_reads_and_cannot_spend(bank, client, reviewer, consumer):
    client.force_login(reviewer)
    assert 'name="action"' not in client.get(PAGE).text
    assert client.post(PAGE, {"action": "fill"}).status_code == 403
    client.force_login(consumer)
    assert client.get(PAGE).status_code == 302
