import hashlib
import json

import pytest
from lxml import html

from review import decisions
from review.banks import editing
from review.releases import signing
from tests.review.record.reading import words_of
from tests.review.releases.support import amend, dossier_of, rewrite, rows_of, withdraw
from tests.support.amending import ask
from tests.support.goals import a_bank, plan
from tests.support.releasing import a_release
from tests.support.reviewing import seen


def sha256(data):
    return hashlib.sha256(data).hexdigest()


def test_its_files_can_be_checked_against_the_checksum_with_nothing_else(march):
    held = dossier_of(march)

    assert sha256(held["release.json"]) == march.checksum
    signed = json.loads(held["release.json"])["files"]
    assert signed == {
        n: sha256(held[n]) for n in ("questions.json", "contents.json", "history.json")
    }
    sums = held.pop("SHA256SUMS").decode()
    assert sums == "".join(f"{sha256(data)}  {name}\n" for name, data in held.items())


@pytest.mark.once
def test_it_shows_what_the_models_did_and_who_approved(question, edition, eddie, rita):
    decisions.accept(seen(question), rita, "Matches the text.")
    release = a_release(a_bank(edition, {"Reporting": (["Article 8"], 2)}), eddie)

    held = dossier_of(release)

    report = words_of(held["report.html"])
    for words in (
        "Signed byeddie",
        "“Reporting” is under its target of 2 (English: 1).",
        edition.sha256,
        "report a serious incident to the Footway Authority within 72 hours",
        "Writer: openai:gpt-6.2-sol, prompt",
        "Validator: ",
        "Approved byrita, ",
        "Accepted · rita “Matches the text.”",
    ):
        assert words in report
    assert not html.fromstring(held["report.html"]).xpath("//script | //link | //*[@src]")
    assert [(row["Event"], row["By"]) for row in rows_of(held["history.csv"])][-1] == (
        "Accepted",
        "rita",
    )
    assert [(row["Accepted"], row["Short by"]) for row in rows_of(held["coverage.csv"])] == [
        ("1", "1")
    ]


@pytest.mark.once
def test_it_marks_what_has_happened_since_and_tells_no_more_of_it(march, light, fee, rita):
    rewrite(light, rita, "What does a pier show at night?")
    withdraw(fee, rita, "A later remark.")
    amend()

    held = dossier_of(march)

    report = words_of(held["report.html"])
    assert "1 question of this release is outdated" in report and "Replaced on" in report
    assert "Since outdated1 Since withdrawn3 Since reworded2" in report
    states = {row["Provision"]: row["Since the release"] for row in rows_of(held["questions.csv"])}
    assert states == {"Article 3": "outdated", "Article 5": "withdrawn", "Article 6": "reworded"}
    assert len(json.loads(held["since.json"])["questions"]) == 3
    everything = b"".join(held.values())
    assert b"A later remark" not in everything and b"at night" not in everything


@pytest.mark.once
def test_what_people_wrote_stays_text(bank, first, eddie):
    awkward = "=1+1 <img src=x><!-- questions -->"
    editing.set_objectives(bank, [plan(first, awkward, ["Article 6"], 1)])
    decisions.accept(seen(ask(first, "Article 6", "a green light", stem=awkward)), eddie, awkward)

    held = dossier_of(signing.sign(bank, eddie, awkward, awkward))

    assert b"<img" not in held["report.html"] and awkward in words_of(held["report.html"])
    for name in ("coverage.csv", "questions.csv", "history.csv"):
        cells = [cell for row in rows_of(held[name]) for cell in row.values()]
        assert f"'{awkward}" in cells and awkward not in cells
