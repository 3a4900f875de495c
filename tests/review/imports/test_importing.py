from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from generation.models import Evidence, QuestionDraft
from regulations import editions
from regulations.refusals import Conflict, Refused
from review import approvals, assigning, decisions, inbox
from review.imports import rows
from review.imports.planning import plan_import
from review.imports.storing import store
from review.models import Import, Tag
from tests.review.imports.files import BROKEN, CITED, REPORTING, STARCH, finding, imported, lines
from tests.support import amending
from tests.support.amending import CODE, edited, state, stored
from tests.support.questions import EXAMPLES
from tests.support.reviewing import bank, seen

QUOTE = "report a serious incident to the authority within 72 hours"
QUOTING = REPORTING | {"evidence": [{"quote": QUOTE}]}


def test_every_type_waits_in_the_inbox_as_a_persons_whatever_the_file_says(eddie):
    claims = {"status": "accepted", "generator": "practical", "model": "openai:x"}
    report = imported(lines(*(each | claims for each in EXAMPLES.values())), user=eddie)

    assert [question["type"] for question in report["imported"]] == list(EXAMPLES)
    assert {(q["status"], q["generator"], q["model"]) for q in report["imported"]} == {
        ("pending", "person", "")
    }
    assert [item.reason for item in inbox.waiting()] == ["imported"] * 9
    assert bank() == []


def test_the_record_says_who_imported_which_file(eddie):
    imported(lines(CITED, BROKEN), user=eddie, name="exam\0.jsonl")
    origin = QuestionDraft.objects.get().origin
    source = origin.source

    assert (origin.place, origin.file_id, origin.citation) == ("line 1", "q1", "Art. 3(1)")
    assert (source.file_name, source.user, source.user_name) == ("exam.jsonl", eddie, "eddie")
    assert [(each["name"], each["place"]) for each in source.skipped] == [("q3", "line 2")]


def test_findings_are_shown_and_keep_nothing_out(db):
    flawed = STARCH | {"options": ["Amylase", "Lipase", "All of the above"]}
    sound, unsound = imported(lines(REPORTING, flawed))["imported"]

    assert {each["status"] for each in sound["findings"]} == {"not_run"}
    assert finding(sound, "fact_checker") and finding(sound, "judge")
    assert finding(unsound, "all_of_the_above")["severity"] == "error"
    assert [item.flagged for item in inbox.waiting()] == [False, True]


def test_what_a_reader_lost_is_a_finding(db):
    gift = b'[html]Which flag is this? <img src\\="flag.png">{=Pilot ~Quarantine}'
    [question] = imported(gift, name="flags.gift")["imported"]

    assert "picture" in finding(question, "lost_on_import")["message"]


def test_duplicates_and_enemies_are_found_in_the_bank_and_in_the_file(db):
    [earlier] = imported(lines(REPORTING))["imported"]
    reworded = REPORTING | {"question": f"{REPORTING['question'][:-1]} by law?"}
    telling = STARCH | {"id": "t", "question": "Amylase, the enzyme that digests starch, is what?"}
    telling["options"] = ["A protein", "A sugar"]
    again = STARCH | {"id": "again"}
    repeat, asking, teller, twin = imported(lines(reworded, STARCH, telling, again))["imported"]

    assert earlier["question"] in finding(repeat, "duplicate")["message"]
    assert "line 2 of the same file" in finding(twin, "duplicate")["message"]
    assert finding(asking, "duplicate") is None
    assert asking["enemies"] == [teller["id"]] and asking["id"] in teller["enemies"]


def test_quotes_become_evidence_and_a_citation_proves_nothing(first):
    quoting, citing = imported(lines(QUOTING, CITED | {"id": "c"}), first)["imported"]
    grounds = [each.latest.grounds_in() for each in QuestionDraft.objects.order_by("pk")]

    assert [(e["pinpoint"], e["quote"]) for e in quoting["evidence"]] == [("Article 3(1)", QUOTE)]
    assert (citing["evidence"], citing["regulation"]) == ([], amending.SLUG)
    assert [(row.role, str(row)[:6]) for row in grounds[1]] == [(Evidence.Role.CITED, "1. The")]


def test_a_quote_that_the_cited_provision_lacks_is_an_issue(first):
    stale = CITED | {"evidence": [{"quote": QUOTE.replace("72", "48")}]}
    [question] = imported(lines(stale), first)["imported"]

    assert "48 hours" in finding(question, "evidence_located")["message"]
    assert QuestionDraft.objects.get().provision.label == "Article 3"


def test_endless_quotes_are_cut_with_a_warning(first):
    many = CITED | {"evidence": [{"quote": f"rule number {n}"} for n in range(500)]}
    [question] = imported(lines(many), first)["imported"]

    assert "quotes were left out" in finding(question, "lost_on_import")["message"]


def test_a_question_that_fits_no_provision_comes_in_unlinked(first):
    [question] = imported(lines(STARCH), first)["imported"]

    assert (question["regulation"], question["edition"]) == ("harbours", None)
    assert "amendments will not reach it" in finding(question, "provision_found")["message"]


@pytest.mark.once
@pytest.mark.parametrize(
    ("item", "change", "outcome"),
    [
        (CITED, ("72 hours", "48 hours"), amending.OUTDATED),
        (QUOTING, ("72 hours", "48 hours"), amending.OUTDATED),
        (REPORTING, ("72 hours", "48 hours"), amending.OUTDATED),
        (CITED, ("five years", "six years"), amending.TO_CONFIRM),
        (CITED, ("injures a person", "sinks a ship"), amending.TO_CONFIRM),
        (CITED, ("green light", "red light"), amending.CARRIED_OVER),
    ],
)
def test_amendments_reach_imported_questions(first, rita, item, change, outcome):
    imported(lines(item), first)
    question = QuestionDraft.objects.get()
    decisions.accept(seen(question), rita)
    editions.make_current(stored(edited(CODE, *change)))

    assert state(question) == outcome


def test_an_amendment_between_planning_and_storing_stops_the_import(first):
    plan = plan_import(lines(CITED), "mine.jsonl", first.regulation)
    editions.make_current(stored(edited(CODE, "72 hours", "48 hours")), due=date(2031, 1, 1))

    with pytest.raises(Conflict, match="amended"):
        store(plan, None)
    assert not QuestionDraft.objects.exists()


def test_a_failure_half_way_stores_nothing(db, monkeypatch):
    monkeypatch.setattr(rows, "_add_enemies", lambda *_: 1 / 0)

    with pytest.raises(ZeroDivisionError):
        imported(lines(REPORTING, STARCH))
    assert (QuestionDraft.objects.count(), Import.objects.count()) == (0, 0)


def test_tags_come_along_and_assignment_rules_apply(first, rita, ravi):
    assigning.add_rule(rita, first.regulation)
    assigning.add_rule(ravi, tag=Tag.objects.create(name="Biology"))
    imported(lines(CITED, STARCH | {"tags": ["biology", "x" * 61]}), first)

    assert [item.assignee for item in inbox.open_items().order_by("pk")] == [rita, ravi]
    assert [tag.name for tag in Tag.objects.all()] == ["Biology"]


@pytest.mark.once
def test_the_importer_gives_neither_of_two_approvals(first, eddie):
    approvals.require(first.regulation, 2, eddie)
    imported(lines(CITED), first, eddie)

    with pytest.raises(Refused, match="two other people"):
        decisions.accept(seen(QuestionDraft.objects.get()), eddie)


def test_the_language_is_the_files_then_the_persons_then_a_guess(db):
    def languages(*items, **options):
        return [e.language for e in plan_import(lines(*items), "q.jsonl", **options).entries]

    stem = (
        "Wer muss einen schweren Vorfall innerhalb von drei Tagen der zuständigen Behörde melden?"
    )
    german = STARCH | {"question": stem}

    assert languages(german, REPORTING | {"language": "pt-BR"}, language="FR") == ["fr", "pt"]
    assert (languages(german), languages(STARCH)) == (["de"], ["en"])
    with pytest.raises(Refused, match="such as en"):
        languages(STARCH, language="German")


@pytest.mark.once
def test_queries_do_not_grow_with_each_question(first):
    items = (CITED | {"id": n, "question": f"What applies to pier {n}?"} for n in range(100))
    with CaptureQueriesContext(connection) as queries:
        report = imported(lines(*items), first)

    assert len(report["imported"]) == 100
    assert len(queries) < 100
