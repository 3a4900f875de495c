"""From a goal to questions, through the API, the command and MCP."""

import json

import pytest

from generation.models import AgentRun
from quizsite.accounts import roles
from quizsite.mcp_server.bank import Bank
from quizsite.mcp_server.caller import Caller
from quizsite.mcp_server.goals import Goals
from tests.support.amending import CODE, SLUG, as_json, ask, stored
from tests.support.api import Api, error_of
from tests.support.goals import a_bank
from tests.support.releasing import a_release

GOAL = {
    "name": "Masters",
    "audience": "a harbour master who reports incidents",
    "regulations": [SLUG],
    "languages": ["en", "de"],
    "wanted": 4,
}
REPORTING = {"title": "Report", "target": 2, "provisions": ["article 3"]}


@pytest.fixture
def law(db):
    return stored(CODE)


@pytest.fixture
def eddie(db):
    return roles.create_user("eddie", "editor")


def test_an_editor_goes_from_a_goal_to_a_pilot(law, eddie, modelserver):
    api, bank = Api(eddie), "/banks/masters"
    assert api.post("/banks", **GOAL).json()["objectives"] == []
    assert error_of(api.post("/banks", **GOAL)) == (409, "conflict")
    assert error_of(api.get(f"{bank}/proposal")) == (404, "not_found")

    proposal = api.post(f"{bank}/proposal", use_model=False).json()
    assert api.get(f"{bank}/proposal").json() == proposal
    assert api.post(f"{bank}/proposal/adopt", id="another").status_code == 409
    adopted = api.post(f"{bank}/proposal/adopt", id=proposal["id"]).json()
    assert adopted["target"] == sum(each["target"] for each in proposal["objectives"]) > 0
    for source in (proposal, adopted):
        assert api.post(f"{bank}/objectives", objectives=source["objectives"]).json() == adopted
    for provision in ("Article 99", {"label": "Article 3", "regulation": "gdpr"}):
        reply = api.post(f"{bank}/objectives", objectives=[REPORTING | {"provisions": [provision]}])
        assert error_of(reply) == (404, "not_found")

    api.post(f"{bank}/objectives", objectives=[REPORTING])
    assert api.get(f"{bank}/estimate", objective=1).json()["objectives"][0]["missing"] == 2
    assert api.post(f"{bank}/fill", budget=1).status_code == 422
    once = Api(eddie, headers={"Idempotency-Key": "pilot-1"})
    first, again = once.post(f"{bank}/pilot"), once.post(f"{bank}/pilot")
    assert (first.status_code, again.json()) == (202, first.json())
    assert error_of(api.post(f"{bank}/fill", objective=1)) == (409, "conflict")
    assert AgentRun.objects.count() == len(first.json()["runs"]) == 1


@pytest.mark.once
def test_a_consumer_learns_nothing_of_what_is_not_accepted(law, eddie, tmp_path):
    bank = a_bank(law, {"Report": (["Article 3"], 3)})
    ask(law, "Article 3", "within 72 hours", accepted_by=eddie)
    a_release(bank, eddie)
    lms = Api(roles.create_user("lms", "consumer"))
    goals, before = Goals(Caller(lms.key)), lms.get("/banks").json()
    ask(law, "Article 3", "for five years")

    assert lms.get("/banks").json() == before
    assert (
        before["items"] == [lms.get("/banks/pilots").json()] == goals.list_banks("pilots")["banks"]
    )
    assert before["items"][0]["objectives"][0]["coverage"] == {"en": {"accepted": 1}}
    assert Api(eddie).get("/banks/pilots").json()["coverage"]["en"]["waiting"] == 1
    assert [each["name"] for each in goals.list_releases("pilots")["releases"]] == ["March"]
    found = Bank(Caller(lms.key), tmp_path).search_bank(release="March", objective="1")
    assert (found["total"], found["questions"][0]["objective"]["title"]) == (1, "Report")
    for route in ("proposal", "estimate"):
        assert lms.get(f"/banks/pilots/{route}").status_code == 403
    reviewer = Api(roles.create_user("rita", "reviewer"))
    assert reviewer.post("/banks", **GOAL).status_code == 403
    assert reviewer.post("/banks/pilots/objectives", objectives=[]).status_code == 403
    for route in ("proposal", "proposal/adopt", "pilot", "fill"):
        assert reviewer.post(f"/banks/pilots/{route}").status_code == 403


@pytest.mark.once
def test_the_command_takes_the_same_steps_with_no_server(site, modelserver):
    def bank(*arguments, status=0):
        return site.json("bank", *arguments, "--json", status=status)

    site.env |= modelserver.environment("openai")
    (site.folder / "law.json").write_text(json.dumps(as_json(CODE)))
    site.run("ingest", "law.json", "--slug", SLUG)
    bank("create", "Masters", "--audience", GOAL["audience"], "--regulations", SLUG, "--count", 4)
    closing = {"title": "Close", "target": 1, "provisions": ["Article 4"]}
    objectives = {"objectives": [REPORTING | {"target": 1}, closing]}
    (site.folder / "objectives.json").write_text(json.dumps(objectives))
    site.run("bank", "objectives", "masters", "objectives.json")
    filled = bank("fill", "masters")

    assert [run["status"] for run in filled["runs"]] == ["completed", "completed"]
    assert len(filled["questions"]) == 2
