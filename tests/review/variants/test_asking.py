import pytest
from django.urls import reverse

from generation.models import AgentRun
from review import decisions
from review.variants import overview, requests
from tests.modelserver import Fault
from tests.review.variants.support import FLAGGED, IN_USE, WAITING, beside_original, change, words
from tests.support.amending import CODE, ask, state, stored
from tests.support.api import Api, error_of
from tests.support.goals import a_bank
from tests.support.reviewing import seen
from tests.support.variants import a_variant
from tests.support.work import PRICED_MODEL, work


@pytest.fixture
def originals(worker_db, modelserver, monkeypatch, editor):
    monkeypatch.setenv("QUIZSITE_MODEL", PRICED_MODEL)
    edition = stored(CODE)
    return [
        ask(edition, "Article 3", quote, accepted_by=editor)
        for quote in ("to the authority within 72 hours", "every mishap for five years")
    ]


@pytest.fixture
def bank(originals):
    edition = originals[0].latest.chunk.edition
    return a_bank(edition, {"Reports": (["Article 3"], 2)}, ("en", "de"))


def test_through_the_api_from_request_to_bank(originals, editor, reviewer, settings):
    settings.AUTO_ACCEPT_VALID = True
    api, path = Api(editor), f"/questions/{originals[0].uid}/translations"
    assert Api(reviewer).post(path, language="de").status_code == 403
    assert [api.post(path, language=code).status_code for code in ("xx", "en")] == [422, 422]
    assert api.post(path, language="de").status_code == 202
    assert error_of(api.post(path, language="de")) == (409, "conflict")
    work()

    [listed] = api.get(path).json()["items"]
    assert (listed["state"], state(originals[0].variants.get())) == ("waiting", WAITING)
    change(originals[0], editor, stem="When is a report due?")
    review = {"path": f"/questions/{listed['id']}/reviews", "action": "accept", "revision": 1}
    assert api.post(**review).status_code == 409
    accepted = api.post(**review, original_revision=2).json()["question"]
    assert (accepted["variant_of"], accepted["status"]) == (str(originals[0].uid), "accepted")


def test_the_banks_tab_shows_the_cost_and_what_failed(client, bank, editor, modelserver):
    client.force_login(editor)
    tab = reverse("review:bank_translations", args=[bank.slug])
    assert "It should cost about $" in client.get(tab).text
    assert client.post(tab, {"language": "de", "budget_usd": "lots"}).status_code == 400
    assert [client.post(tab, {"language": "de"}).status_code for _ in range(2)] == [302, 409]
    assert not requests.untranslated(bank, "de")

    modelserver.script = lambda call: Fault.status(400)
    work()
    [progress] = overview.of_bank(bank)
    assert progress.counts["failed"] == len(progress.untranslated) == 2
    assert "HTTP 400" in words(client.get(tab), "//h3/following-sibling::ul/li")[0]


def test_translating_again_with_feedback_keeps_the_old_wording_in_use(
    originals, editor, modelserver
):
    variant = a_variant(originals[0], accepted=editor)
    change(originals[0], editor, stem="When is a report due?")
    asked = [decisions.improve(seen(variant), editor, "Say “Frist”.") for _ in range(2)]
    work()

    assert asked[0] == asked[1]
    assert "Say “Frist”." in AgentRun.objects.get().jobs.get().calls.first().prompt
    assert state(variant) == ("pending", True, "translated")
    decisions.accept(seen(variant), editor)
    assert (state(variant), variant.live.number, variant.awaited_job) == (IN_USE, 2, None)


@pytest.mark.once
def test_a_rejected_variant_is_translated_again_with_its_rejection(originals, editor):
    decisions.reject(seen(a_variant(originals[0])), editor, "Say “Frist”.")

    [run] = requests.translate(originals, "de", editor)

    assert [job.input["feedback"] for job in run.jobs.order_by("pk")] == ["Say “Frist”.", ""]


def test_deciding_on_one_variant_stops_only_its_own_job(originals, editor):
    variants = [a_variant(each, accepted=editor) for each in originals]
    for each, stem in zip(originals, ("When is a report due?", "What is kept?"), strict=True):
        change(each, editor, stem=stem)
    assert state(variants[0]) == FLAGGED
    requests.translate(originals, "de", editor)
    decisions.reject(beside_original(variants[0]), editor, "Not needed.")
    decisions.withdraw(seen(originals[1]), editor, "Not needed.")
    work()

    assert state(variants[0]) == ("rejected", False, None)
    assert (state(variants[1]), variants[1].latest.number) == (("retired", False, None), 2)
