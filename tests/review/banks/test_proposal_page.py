import lxml.html
import pytest
from django.urls import reverse

from review.banks import editing
from tests.support.goals import a_bank, plan

pytestmark = pytest.mark.once
URL = reverse("review:bank_proposal", args=["pilots"])


@pytest.fixture
def bank(edition):
    return a_bank(edition, {}, syllabus="Reporting\nPermits\n<b>Income</b> tax", wanted=6)


@pytest.fixture
def page(bank, client, editor):
    client.force_login(editor)
    return client.post(URL, {"action": "propose"}, follow=True)


def fields(response):
    """What the browser would send."""
    form = lxml.html.fromstring(response.content).get_element_by_id("proposal")
    sent = {"action": ["adopt"]}
    for name, value in form.form_values():
        sent.setdefault(name, []).append(value)
    return sent


def test_a_person_adjusts_the_proposal_and_is_led_on(bank, edition, client, page):
    assert "&lt;b&gt;Income&lt;/b&gt; tax" in page.text
    added = edition.chunks.get(label="Article 9").provision_id
    changes = {"objective": "1", "title-1": "Report", "target-1": "4", "target-2": "x"}
    sent = fields(page) | changes | {f"add-{added}": "1"}

    client.post(URL, sent)
    after_a_double_click = client.post(URL, sent, follow=True)

    objective = bank.objectives.get()
    assert (objective.title, objective.target) == ("Report", 4)
    assert {"Article 8", "Article 9"} <= {each.label for each in objective.provisions.all()}
    assert "The objectives are adopted" in after_a_double_click.text


def test_a_mistake_adopts_nothing_and_loses_nothing(bank, client, page):
    reply = client.post(URL, fields(page) | {"title-1": "Mine", "provision-2": [], "target-1": -1})

    assert reply.status_code == 400
    assert "Tick a provision" in reply.text
    assert fields(reply)["title-1"][0].strip() == "Mine"
    assert not bank.objectives.exists()


def test_objectives_that_came_meanwhile_are_replaced_only_when_asked(bank, edition, client, page):
    editing.set_objectives(bank, [plan(edition, "Theirs", ["Article 7"], 2)])

    unseen = client.post(URL, fields(page) | {"existing": "replace"})
    unchosen = client.post(URL, {k: v for k, v in fields(unseen).items() if k != "existing"})

    assert "changed since you opened" in unseen.text
    assert "Choose whether to keep" in unchosen.text
    assert bank.objectives.get().title == "Theirs"
    client.post(URL, fields(unchosen) | {"existing": "replace"})
    assert [each.title for each in bank.objectives.all()] == ["Reporting", "Permits"]


def test_a_reviewer_may_only_look(bank, client, page, reviewer, consumer):
    client.force_login(reviewer)
    assert "Adopt these" not in client.get(URL).text
    assert "Article 8" in client.get(URL).text
    assert client.post(URL, fields(page)).status_code == 403
    client.force_login(consumer)
    assert client.get(URL).status_code == 302
