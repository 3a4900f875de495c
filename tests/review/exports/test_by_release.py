import json

import pytest
from django.core.management import call_command

from regulations.refusals import Refused
from review import decisions
from review.banks import editing
from review.exports.writing import Order, Taker
from review.formats import FORMATS
from review.models import Export
from tests.support.api import error_of
from tests.support.exporting import exported, ids
from tests.support.releasing import a_release
from tests.support.reviewing import reword, seen


@pytest.fixture
def march(pilots, eddie):
    return a_release(pilots, eddie, "März <b>")


def test_its_files_stay_the_same_and_only_the_warning_changes(
    pilots, march, deadline, light, rita, lms
):
    def files():
        return {name: lms.get("/export", format=name, release=march.name) for name in FORMATS}

    before, page = files(), lms.get("/questions", release=march.uid, limit=2)
    assert before["moodle"].content == lms.get("/export", format="moodle", bank="pilots").content
    decisions.withdraw(seen(light), rita, "Too easy")
    editing.update_bank(pilots, name="Renamed", languages=["en"])
    editing.set_objectives(pilots, [])
    after, later = files(), lms.get("/questions", release=march.uid, limit=2)

    for name in FORMATS:
        assert before[name].content == after[name].content, name
        assert "X-Release-Warning" not in before[name]
        assert "withdrawn" in after[name]["X-Release-Warning"]
        assert after[name]["X-Release-Outdated"] == "1"
    assert before["json"]["ETag"] != after["json"]["ETag"]
    assert page["ETag"] != later["ETag"]
    assert page.json()["items"] == later.json()["items"]
    assert page.json()["release"]["warning"] is None
    assert later.json()["release"]["outdated_ids"] == ids(light)

    rest = lms.get("/questions", release=march.uid, cursor=later.json()["next"]).json()
    assert later.json()["items"] + rest["items"] == after["json"].json()["questions"]
    assert rest["next"] is None
    one = lms.get(f"/questions/{light.uid}", release=march.uid)
    assert (one.json(), one["X-Release-Outdated"]) == (page.json()["items"][1], "1")
    key = one.json()["option_ids"][one.json()["correct_answer"]]
    marked = lms.post(f"/questions/{light.uid}/score", response=key, release=march.name)
    assert marked.json() == {"revision": 1, "score": 1}
    assert lms.get(f"/questions/{pilots.outsider.uid}", release=march.uid).status_code == 404

    assert exported(release=march.name, objective="2", language="DE").ids == ids(pilots.variant)
    logged = lms.get(f"/exports/{after['moodle']['X-Export-Id']}").json()
    assert (logged["bank_name"], logged["release_name"]) == ("Pilots", march.name)
    assert (logged["file_name"], logged["release_outdated"]) == ("pilots-marz-b.xml", 1)


@pytest.mark.once
def test_what_does_not_suit_a_release_is_refused_by_name(march, lms):
    for route, query in [
        ("/questions", {"status": "pending"}),
        ("/export", {"q": "hours"}),
        ("/export", {"order": "type"}),
        ("/changes", {}),
    ]:
        reply = lms.get(route, release=march.uid, **query)
        assert error_of(reply) == (422, "invalid")
        assert all(repr(name) in reply.json()["error"]["message"] for name in query)
    assert "'April'" in lms.get("/questions", release="April").json()["error"]["message"]
    assert lms.get("/questions", release=march.uid, status="accepted").status_code == 200


def test_changes_lead_from_one_release_to_the_next(pilots, march, deadline, light, rita, eddie):
    first, unrelated = exported(release=march.name, language="en"), exported()
    reword(light, rita)
    decisions.accept(seen(light), rita)
    editing.place(pilots, deadline, None)
    a_release(pilots, eddie, "April")
    changes = exported(since=first, release="April")

    assert exported(since=first).ids == []
    assert changes.ids == ids(light)
    assert [row["cause"] for row in changes.lists["to_remove"]] == ["not_matching", "revised"]
    assert (changes.release_name, changes.filters["language"]) == ("April", "en")
    with pytest.raises(Refused, match="its release was different"):
        Order(Taker(Export.Via.COMMAND), None, {"release": "April"}, str(unrelated.uid))


@pytest.mark.once
def test_the_pages_and_the_command_warn(march, light, rita, client, settings, tmp_path, capfd):
    settings.MEDIA_ROOT = tmp_path
    decisions.withdraw(seen(light), rita, "Too easy")
    client.force_login(rita)
    address = f"/admin/export/?release={march.uid}&format=gift"
    offer = client.get(address).text
    report = client.post(address, {"format": "gift"}, follow=True).text
    call_command("export", "--release", f"pilots/{march.name}")
    out, err = capfd.readouterr()

    assert "Export 3 accepted questions" in offer
    assert 'value="gift" checked' in offer
    assert 'name="tag"' not in offer
    for text in (offer, report, err):
        assert "1 question of this release has since been withdrawn." in text
    for text in (offer, report, client.get("/admin/exports/").text):
        assert "März &lt;b&gt;" in text
        assert march.name not in text
    assert len(json.loads(out)["questions"]) == 3
    assert client.get(f"{address}&tag=x").status_code == 400
    assert client.get("/admin/export/?release=nope").status_code == 400
