import io
import re
import zipfile
from dataclasses import replace
from uuid import uuid4

import pytest

from generation.models import QuestionDraft
from regulations.refusals import NotFound
from review import decisions, queue
from review.banks import editing
from review.banks.filing import Filing
from review.exports.writing import Order, Taker, write
from review.filtering import QuestionFilter
from review.formats import FORMATS
from review.formats.moodle import labels
from review.formats.outgoing import Item
from review.formats.reading import read_file
from review.imports.planning import plan_import
from review.models import Export
from tests.support.amending import ask
from tests.support.api import error_of
from tests.support.exporting import exported, ids
from tests.support.listing import LIST
from tests.support.questions import EXAMPLES
from tests.support.reviewing import reword, seen


def file_of(format, **filters):
    file = io.BytesIO()
    write(Order(Taker(Export.Via.COMMAND), format, filters), file)
    return file.getvalue()


def members(data):
    archive = zipfile.ZipFile(io.BytesIO(data))
    return {name: archive.read(name).decode() for name in archive.namelist()}


def sync(api, copy, cursor="", **filters):
    """The cursor to go on from, or None if the feed says to start again."""
    while (reply := api.get("/changes", cursor=cursor, limit=2, **filters)).status_code == 200:
        copy.update({item["id"]: item["question"] for item in reply.json()["items"]})
        cursor = reply.json()["cursor"]
        if not reply.json()["next"]:
            listed = api.get("/questions", **filters).json()["items"]
            assert {id: each for id, each in copy.items() if each} == {q["id"]: q for q in listed}
            return cursor
    assert error_of(reply) == (409, "conflict")
    return None


def test_moodle_pairs_a_translation_with_its_original_by_a_tag():
    original, variant = str(uuid4()), str(uuid4())
    own = labels.tags(Item({"id": original, "revision": 1}))
    tags = labels.tags(Item({"id": variant, "revision": 2, "variant_of": original}))

    assert set(own) & set(tags) == {original}


def test_the_inbox_the_list_and_the_api_agree_on_what_it_holds(
    pilots, deadline, light, fee, rita, lms, client
):
    report = str(pilots.objectives.last().uid)
    by_number = QuestionFilter({"bank": "pilots", "objective": "2"}, rita)
    served = lms.get("/questions", objective=report).json()["items"]

    assert by_number.chosen["objective"] == report
    assert set(by_number.questions()) == {deadline, fee, pilots.variant}
    assert [item.question for item in queue.Queue(rita, by_number).items] == [fee]
    assert [each["id"] for each in served] == ids(deadline, pilots.variant)
    assert served[1]["objective"] == {"id": report, "number": 2, "title": "Report"}
    assert (served[1]["variant_of"], served[1]["translation"]) == (str(deadline.uid), "unofficial")
    assert exported(bank="pilots", objective="2").data == served
    assert exported(bank="pilots").ids == ids(deadline, light, pilots.variant)
    assert "objective" not in lms.get("/questions").json()["items"][0]

    client.force_login(rita)
    assert f"Back to {pilots.name}" in client.get(LIST, {"bank": "pilots"}).text
    for query, name in [({"bank": "nope"}, "nope"), ({"bank": "pilots", "objective": "7"}, "7")]:
        for route in ("/questions", "/changes", "/export"):
            reply = lms.get(route, **query)
            assert reply.status_code == 404
            assert repr(name) in reply.json()["error"]["message"]
        assert f"&#x27;{name}&#x27;" in client.get(LIST, query).text


@pytest.mark.once
def test_no_category_mixes_languages_and_no_file_comes_back_as_new(pilots, law):
    files = {name: file_of(name, bank="pilots") for name in FORMATS}
    expected = [
        ("Pilots", "Deutsch (de)", "Report"),
        ("Pilots", "English (en)", "Show lights"),
        ("Pilots", "English (en)", "Report"),
    ]

    for name in ("moodle", "gift", "csv", "xlsx", "qti21", "qti30", "canvas"):
        found = read_file(files[name], f"a.{FORMATS[name].extension}").found
        assert sorted(each.category for each in found) == sorted(expected), name
        assert not any(each.warnings or "amtlich" in str(each.question) for each in found), name
    for name in FORMATS.keys() - {"docx"}:
        plan = plan_import(files[name], f"a.{FORMATS[name].extension}", law.regulation)
        assert (len(plan.entries), len(plan.passed)) == (0, 3), name
    assert re.findall(r"\$CATEGORY: top/(.*)", files["gift"].decode()) == [*map("/".join, expected)]
    for name in ("moodle", "gift"):
        assert files[name].decode().count("Nichtamtliche Übersetzung") == 1
        assert "Article 3(1) · Regulation 2030/7" in files[name].decode()
    assert "Nichtamtliche Übersetzung" in members(files["docx"])["word/document.xml"]
    tests = [text for name, text in members(files["qti21"]).items() if name.startswith("test")]
    assert [text.count("<assessmentItemRef") for text in tests] == [1, 2]
    # With no bank, an unofficial translation cites its original's chapter, but lies elsewhere.
    found = read_file(file_of("gift", provision="Article 3"), "a.txt").found
    assert len({each.category for each in found}) == 2


def test_headings_that_would_be_the_same_stay_apart():
    long = "Know " * 40
    filing = Filing("a", "A", [("", each) for each in ("X", "x", "X (2)", f"{long}a", f"{long}b")])
    headings = [filing.fields(number, "de")["bank_category"][2] for number in range(1, 6)]

    assert len({each.casefold() for each in headings}) == 5
    assert max(map(len, headings)) <= 120


def test_the_words_around_a_german_essay_are_german():
    essay = EXAMPLES["essay"] | {"id": "a", "revision": 1, "language": "de"}
    item = members(b"".join(FORMATS["qti21"].write([essay])))["items/q-a.xml"]

    assert re.findall("<(?:th|h4)>(.*?)<", item) == ["Kriterium", "Punkte", "Musterlösung"]


@pytest.mark.parametrize(
    ("language", "pinpoint", "heading", "cited"),
    [
        ("de", "Article 33(1)", "Artikel 33 - Meldung", "Artikel 33(1)"),
        ("de", "Recital 4", "Recital 4", "Erwägungsgrund 4"),
        ("hu", "Article 33(1)", "33. cikk - Bejelentés", "33. cikk (1)"),
        ("fr", "Article 1(2)", "Article premier - Objet", "Article 1(2)"),
    ],
)
def test_a_citation_names_the_provision_as_its_text_does(language, pinpoint, heading, cited):
    evidence = {"provision": pinpoint.partition("(")[0], "pinpoint": pinpoint, "quote": "q"}
    data = {"language": language, "source_reference": f"Act > {heading}", "evidence": [evidence]}

    assert Item(data).citation == f"“q” — {cited}"


def test_changes_follow_a_question_to_another_objective_or_out(pilots, deadline, light):
    first = exported(bank="pilots", language="en")
    editing.set_objectives(pilots, editing.plans_of(pilots)[::-1])
    assert exported(since=first).ids == []

    editing.place(pilots, light, pilots.objectives.first())
    editing.place(pilots, deadline, None)
    changes = exported(since=first)

    assert changes.ids == ids(light)
    assert [row["cause"] for row in changes.lists["to_remove"]] == ["not_matching", "moved"]
    assert (changes.bank_name, first.file_name) == ("Pilots", "pilots-en.json")
    editing.delete_bank(pilots)
    with pytest.raises(NotFound, match="no bank 'pilots'"):
        exported(since=first)


def test_a_copy_of_a_bank_is_exact_or_is_told_to_start_again(pilots, law, light, fee, rita, lms):
    copy, bank = {}, {"bank": "pilots"}
    cursor = sync(lms, copy, **bank)
    lights, report = editing.plans_of(pilots)

    # None of these moves a question that the copy has or should have.
    editing.set_objectives(pilots, [replace(lights, target=9), report])
    editing.place(pilots, fee, pilots.objectives.first())
    decisions.accept(seen(fee), rita)
    decisions.withdraw(seen(light), rita, "Too easy")
    ask(law, "Article 4", "fog hides the outer buoy", accepted_by=rita)
    cursor = sync(lms, copy, cursor, **bank)
    assert copy[str(light.uid)] is None
    assert len(copy) == 4

    assert sync(lms, {}, cursor) is None
    assert sync(lms, {}, sync(lms, {}), **bank) is None
    for edit in (
        lambda: editing.place(pilots, pilots.outsider, pilots.objectives.first()),
        lambda: editing.set_objectives(pilots, [lights, replace(report, title="Tell")]),
        lambda: editing.update_bank(pilots, languages=["en"]),
    ):
        edit()
        assert sync(lms, copy, cursor, **bank) is None
        cursor = sync(lms, {}, **bank)


@pytest.mark.once
def test_the_list_translates_what_is_ticked_once(
    pilots, deadline, light, fee, eddie, rita, client, modelserver
):
    reword(pilots.outsider, rita)
    questions = QuestionDraft.objects.all()
    ticked = [f"{q.pk}:{q.latest.number}:{q.status}" for q in questions]
    form = {"action": "translate", "seen": ticked, "language": "de"}
    client.force_login(rita)
    assert client.post(f"{LIST}bulk/", form).status_code == 403

    client.force_login(eddie)
    assert "costs about $" in client.post(f"{LIST}bulk/", form).text
    first, second = (client.post(f"{LIST}bulk/", form | {"confirmed": 1}).text for _ in "12")

    assert "Started translating 1 question." in first
    assert "Skipped 4 questions" in first
    assert "This is a translation" in first
    assert "Skipped 5 questions" in second
