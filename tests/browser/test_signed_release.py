"""From an empty site to a signed release in two languages and its Moodle export, in Chromium."""

import hashlib
import json
import re
import zipfile
from collections import Counter
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.browser.test_main_job import follow, press, sign_in
from tests.support.amending import CODE
from tests.support.german import KODEX
from tests.support.work import PRICED_MODEL

BANK = "Harbour staff"
SYLLABUS = ("Reporting a serious incident", "Closing the harbour", "Lights on a pier")
OBJECTIVES = {"Report in time": "Article 3", "Closing the harbour": "Article 4"}
OBJECTION = "Ask what the night shift has to do."
STATEMENT = "Approved for the spring course."
LAWS = {"en": CODE, "de": KODEX}


def upload(page, path, title, noun, law):
    articles = [
        f"{label.replace('Article', noun)}\n{heading}\n{text}"
        for label, (heading, text) in law.items()
        if heading
    ]
    path.write_text("\n\n".join([title, *articles]), encoding="utf-8")
    follow(page, "Home")
    follow(page, "Upload a regulation")
    page.locator("[type=file]").set_input_files(path)
    press(page, "Upload")
    expect(page.get_by_text("Read 6 articles.")).to_be_visible()


def make_the_bank(page):
    follow(page, "Banks")
    follow(page, "New bank")
    page.get_by_label("Name", exact=True).fill(BANK)
    page.get_by_label("Audience").fill("operators and masters of harbours")
    page.get_by_label("Syllabus").fill("\n".join(SYLLABUS))
    # The only one, since the German text joined the English.
    expect(page.get_by_role("checkbox", name="2030/7")).to_be_checked()
    page.get_by_role("checkbox", name="German").check()
    page.get_by_label("Number of questions").fill("6")
    press(page, "Create and propose objectives")


def adjust_the_proposal(page):
    expect(page.get_by_text(re.compile(f"Proposed on .+ by {PRICED_MODEL}"))).to_be_visible()
    page.get_by_label("Adopt objective 3").uncheck()
    for number, (title, label) in enumerate(OBJECTIVES.items(), 1):
        objective = page.get_by_role("group", name=f"Objective {number}")
        expect(objective.get_by_role("checkbox", name=label)).to_be_checked()
        objective.get_by_role("textbox").fill(title)
        objective.get_by_label("Questions").fill("2")
    expect(page.get_by_text("Questions: 4 of the 6 wanted")).to_be_visible()
    press(page, "Adopt these objectives")


def take_the_next_step(page, step, link):
    follow(page, "Banks")
    follow(page, BANK)
    expect(page.get_by_role("heading", name=step)).to_be_visible()
    follow(page, link)


def wait_for_runs(page, order):
    runs = page.get_by_role("region", name="Runs")
    expect(runs).to_contain_text(re.compile(rf"{order}\s+Done\s+4 of 4 delivered"))


def accept_all(page, count):
    """For each translation among them, the two questions that were shown side by side."""
    pairs = []
    for left in range(count, 0, -1):
        expect(page.get_by_text(f"{left} left", exact=True)).to_be_visible()
        beside = page.get_by_role("region", name="The translation beside its original")
        if beside.count():
            for words in ("Approved by eddie", "From the official text", "found the same key"):
                expect(beside).to_contain_text(words)
            stems = beside.get_by_role("row", name=re.compile("^Question")).get_by_role("cell")
            pairs.append(tuple(stem.strip() for stem in stems.all_inner_texts()))
        press(page, "Accept")
    expect(page.get_by_role("heading", name=re.compile("^Nothing .*waiting"))).to_be_visible()
    return pairs


def download(page, link):
    with page.expect_download() as started:
        page.get_by_role("link", name=link).click()
    return started.value.path()


def read_moodle(path):
    """By stem, each question's category, right answers and feedback."""
    questions, category = {}, None
    for each in ElementTree.parse(path).getroot():
        if each.get("type") == "category":
            category = each.findtext("category/text")
        else:
            questions[each.findtext("questiontext/text")] = {
                "category": category,
                "key": [answer.get("fraction") == "100" for answer in each.iter("answer")],
                "feedback": each.findtext("generalfeedback/text"),
            }
    return questions


def check_the_export(moodle, pairs):
    assert sorted(moodle) == sorted(stem for pair in pairs for stem in pair)
    assert Counter(question["category"] for question in moodle.values()) == {
        f"top/{BANK}/{language}/{title}": 2
        for language in ("English (en)", "Deutsch (de)")
        for title in OBJECTIVES
    }
    for english, german in ((moodle[a], moodle[b]) for a, b in pairs):
        assert english["key"] == german["key"]
        assert sum(english["key"]) == 1
        assert german["category"] == english["category"].replace("English (en)", "Deutsch (de)")
        assert "Harbour Safety Code" in english["feedback"]
        assert "Hafenkodex" in german["feedback"]


def check_the_dossier(dossier, checksum, moodle, pairs):
    assert hashlib.sha256(dossier.read("release.json")).hexdigest() == checksum
    release = json.loads(dossier.read("release.json"))
    assert (release["signed_by"], release["statement"]) == ("eddie", STATEMENT)
    assert sorted(edition["language"] for edition in release["editions"]) == ["de", "en"]

    signed = {q["question"]: q for q in json.loads(dossier.read("questions.json"))["questions"]}
    assert signed.keys() == moodle.keys()
    for stem, question in signed.items():
        assert question["approved_by"] == ["eddie"]
        assert moodle[stem]["key"] == [o == question["correct_answer"] for o in question["options"]]
        [evidence] = question["evidence"]
        assert evidence["provision"] == OBJECTIVES[question["objective"]["title"]]
        law = LAWS[question["language"]][evidence["provision"]][1]
        assert " ".join(evidence["quote"].split()) in " ".join(law.split())
    for original, variant in ((signed[a], signed[b]) for a, b in pairs):
        assert (variant["variant_of"], variant["translation"]) == (original["id"], "official")
        assert variant["option_ids"] == original["option_ids"]
        assert variant["evidence"][0]["pinpoint"] == original["evidence"][0]["pinpoint"]

    report = dossier.read("report.html").decode()
    expected = (STATEMENT, PRICED_MODEL, *OBJECTIVES, *signed)
    assert [words for words in expected if words not in report] == []


@pytest.mark.once
def test_an_empty_site_gets_to_a_signed_release_in_two_languages(modelserver, site, page):
    site.env |= modelserver.environment("openai") | {"QUIZSITE_MODEL": PRICED_MODEL}
    password = site.run("adduser", "eddie", "--role", "editor").stdout.split()[-1]
    site.start("worker")
    sign_in(page, site.serve("serve", "--no-worker").url, password)
    english, german = site.folder / "code.txt", site.folder / "kodex.txt"
    upload(page, english, "Regulation (EU) 2030/7 (Harbour Safety Code)", "Article", CODE)
    upload(page, german, "Verordnung (EU) 2030/7 (Hafenkodex)", "Artikel", KODEX)
    expect(page.get_by_text("It joined the English text")).to_contain_text("6 of 6")
    make_the_bank(page)
    adjust_the_proposal(page)

    follow(page, "See the estimate")
    estimate = page.get_by_role("region", name="Check the estimate")
    for figure in (r"To write\s*4\b", r"supports\s*\d+", r"4 into German: about \$0\.\d+"):
        expect(estimate).to_contain_text(re.compile(figure))
    assert not any(call.role in ("conceptual", "practical") for call in modelserver.calls)
    press(page, "Write a pilot of 4")
    wait_for_runs(page, "Pilot")

    follow(page, "Review the pilot")
    rejected = page.locator(".qs-stem").inner_text()
    press(page, "Reject")
    page.get_by_label("Not worth asking").check()
    page.get_by_label("In your own words").fill(OBJECTION)
    press(page, "Reject it")
    assert accept_all(page, 3) == []

    # This replaces the rejected question, and translates the three accepted ones.
    take_the_next_step(page, "Fill 1 gap", "Fill the gaps")
    earlier = len(modelserver.calls)
    press(page, "Fill the gaps")
    wait_for_runs(page, "Filling the gaps")
    [writer] = [c for c in modelserver.calls[earlier:] if c.role in ("conceptual", "practical")]
    assert OBJECTION in writer.system
    assert rejected in writer.system
    follow(page, "Review the questions")
    pairs = accept_all(page, 4)

    take_the_next_step(page, "Get 1 translation", "Translate")
    press(page, "Translate 1 question into German")
    follow(page, "Runs")
    follow(page, re.compile(r"^Run \w{8}"))
    expect(page.locator("#run-status")).to_have_text("Completed")
    take_the_next_step(page, "Review 1 question", "Open the inbox")
    pairs += accept_all(page, 1)

    take_the_next_step(page, "Sign a release", "Prepare a release")
    expect(page.get_by_text("4 in English, 4 in German")).to_be_visible()
    expect(page.get_by_text("Nothing falls short")).to_be_visible()
    page.get_by_label("Name of the release").fill("Spring")
    page.get_by_label("Your statement").fill(STATEMENT)
    press(page, "Sign the release")
    expect(page.get_by_text("The release “Spring” is signed.")).to_be_visible()
    checksum = page.locator("dt:text-is('Checksum') + dd").inner_text().strip()
    dossier_path = download(page, "Download the dossier")
    page.get_by_role("main").get_by_role("link", name="Export", exact=True).click()
    page.get_by_label("Moodle XML").check()
    press(page, "Export 8 accepted questions")
    moodle = read_moodle(download(page, "Download harbour-staff-spring.xml"))

    check_the_export(moodle, pairs)
    assert rejected not in moodle
    with zipfile.ZipFile(dossier_path) as dossier:
        check_the_dossier(dossier, checksum, moodle, pairs)
