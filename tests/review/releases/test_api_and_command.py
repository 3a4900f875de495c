import json

import pytest
from django.core.management import call_command

from quizsite.accounts import roles
from regulations.refusals import Refused
from review import decisions
from review.models.releases import Release
from tests.review.releases.support import amend, rewrite, unzipped, withdraw
from tests.support.amending import ask
from tests.support.api import Api, error_of
from tests.support.releasing import a_release
from tests.support.reviewing import seen

pytestmark = pytest.mark.once

SIGN_OFF = {"bank": "pilots", "name": "March", "statement": "Fit for use."}


@pytest.fixture
def cora(db):
    return Api(roles.create_user("cora", "consumer"))


def test_an_editor_previews_and_signs(bank, deadline, light, eddie, rita):
    api, reviewer = Api(eddie), Api(rita)
    assert error_of(reviewer.get("/banks/pilots/release-preview")) == (403, "forbidden")
    assert error_of(reviewer.post("/releases", **SIGN_OFF)) == (403, "forbidden")
    looked = api.get("/banks/pilots/release-preview").json()
    assert [each["kind"] for each in looked["shortfalls"]] == ["under_target"]
    assert error_of(api.post("/releases", **SIGN_OFF)) == (422, "invalid")
    withdraw(light, rita)
    stale = api.post("/releases", **SIGN_OFF, acknowledge=True, seen=looked["seen"])
    assert error_of(stale) == (409, "conflict")

    once = Api(eddie, headers={"Idempotency-Key": "march"})
    signed, again = (once.post("/releases", **SIGN_OFF, acknowledge=True) for _ in range(2))

    assert (signed.status_code, signed.json()) == (201, again.json())
    assert signed.json()["checksum"] == Release.objects.get().checksum
    assert api.delete("/releases/March").status_code == 405


def test_a_consumer_learns_what_was_in_force_and_what_is_outdated(march, first, deadline, cora):
    amend()

    [listed] = cora.get("/releases", bank="pilots", on=f"{march.signed_at:%Y-%m-%d}").json()[
        "items"
    ]
    one = cora.get(f"/releases/{march.uid}", verify=True).json()
    compared = cora.get("/releases/March/compare").json()

    assert listed["editions"][0]["sha256"] == first.sha256 and "outdated" in listed["warning"]
    assert one["since"]["questions"] == [{"id": str(deadline.uid), "state": "outdated"}]
    assert one["verified"] is True
    assert [each["id"] for each in compared["removed"]] == [str(deadline.uid)]
    assert cora.get("/releases/March/compare", to="March").json()["same"]
    assert cora.get("/releases", on="2001-03-31").json() == {"items": [], "next": None}
    assert error_of(cora.get("/releases", on="March")) == (422, "invalid")
    assert error_of(cora.get("/releases/May")) == (404, "not_found")
    assert error_of(Api().get("/releases")) == (401, "unauthorized")


def test_a_consumers_dossier_has_no_comments_or_other_wordings(bank, first, eddie, rita, cora):
    question = ask(first, "Article 6", "a green light", stem="A private first draft?")
    decisions.accept(seen(question), rita, "A private remark.")
    rewrite(question, rita, "What does a pier show?")
    a_release(bank, eddie)

    theirs, full = (
        unzipped(a.get("/releases/March/dossier").getvalue()) for a in (cora, Api(rita))
    )

    assert b"A private" not in b"".join(theirs.values())
    assert b"<strong>rita</strong>" in theirs["report.html"]
    assert b"A private remark" in full["report.html"] and b"first draft" in full["history.csv"]
    assert theirs["release.json"] == full["release.json"]


def test_the_command_from_preview_to_dossier(bank, deadline, light, eddie, tmp_path, capsys):
    def release(*arguments):
        call_command("release", *map(str, arguments))
        return capsys.readouterr().out

    create = ("create", "pilots", "March", "--statement", "Fit for use.", "--by")
    looked = release("preview", "pilots")
    with pytest.raises(Refused, match="falls short"):
        release(*create, "eddie")
    with pytest.raises(Refused, match="no user 'nobody'"):
        release(*create, "nobody")
    signed = json.loads(
        release(*create, "eddie", "--acknowledge", "--seen", looked.split()[-1], "--json")
    )
    rewrite(light, eddie, "What about a lamp?")

    assert "“In port” is under its target" in looked
    assert signed["checksum"] in release("verify", "pilots/March")
    assert "has since been reworded" in release("show", signed["id"])
    assert "SHA-256" in release("list", "--on", signed["signed_at"][:10])
    assert "[+lamp+]" in release("compare", "March")
    release("dossier", "March", "-o", tmp_path / "march.zip")
    assert "report.html" in unzipped((tmp_path / "march.zip").read_bytes())
