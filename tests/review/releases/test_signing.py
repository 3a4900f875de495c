import json
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import ProtectedError
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from regulations.append_only import RecordIsPermanent
from regulations.editions import make_current
from regulations.refusals import Conflict, Refused
from review import arrivals, bulk
from review.amendments import switching
from review.banks import editing
from review.models.releases import Release
from review.releases import files, preview, signing
from tests.review.releases.support import amend, rewrite, withdraw
from tests.support.amending import CODE, ask, edited, stored
from tests.support.at_once import at_once
from tests.support.german import stored_in_german
from tests.support.goals import a_bank
from tests.support.releasing import STATEMENT, a_release
from tests.support.reviewing import seen
from tests.support.variants import a_variant


def kinds(bank):
    return [(each["kind"], each["count"]) for each in preview.of(bank).shortfalls]


@pytest.mark.once
def test_it_holds_the_accepted_questions_of_the_bank_with_the_sign_off(
    bank, fee, first, eddie, rita
):
    ask(first, "Article 3", "for five years")
    ask(first, "Article 4", "the wind exceeds 50 knots", accepted_by=rita)
    eddie.first_name = "Eddie"

    release = signing.sign(bank, eddie, "  March   2030 ", "Fit for use.\r\n")

    signed = release.manifest
    assert (signed["name"], signed["statement"]) == ("March 2030", "Fit for use.")
    assert (signed["signed_by"], signed["shortfalls"]) == ("Eddie (eddie)", [])
    assert signed["counts"] == {"questions": 3, "by_language": {"en": 3}, "accepted_in_bulk": 0}
    assert [each["accepted"] for each in signed["objectives"]] == [{"en": 1}, {"en": 2}]
    assert [(e["sha256"], e["questions"]) for e in signed["editions"]] == [(first.sha256, 3)]
    assert files.damaged(release) == []


@pytest.mark.once
def test_the_signer_sees_bulk_approvals_and_the_law_by_title_and_in_order(first, eddie, client):
    bank = a_bank(first, {"All": (["Article 6", "Article 3", "Article 5"], 1)})
    bulk.accept([seen(ask(first, "Article 3", "for five years"))], eddie)
    client.force_login(eddie)

    page = client.get(reverse("review:new_release", args=[bank.slug])).text

    assert "1 of 1 was accepted in bulk." in page
    assert f"{first.title}: Article 3, Article 5, Article 6" in page


@pytest.mark.once
def test_every_shortfall_must_be_acknowledged_and_is_recorded(bank, deadline, first, eddie):
    editing.update_bank(bank, languages=["en", "de"])
    a_variant(deadline, accepted=True)
    arrivals._accept_automatically(ask(first, "Article 3", "for five years").latest)
    amend("an event that injures", "an event that kills or injures")
    stored(edited(CODE, "50 knots", "60 knots"), "third.json")

    with pytest.raises(Refused, match="“In port” is under its target of 2"):
        signing.sign(bank, eddie, "March", STATEMENT)
    recorded = a_release(bank, eddie).manifest["shortfalls"]

    assert [each["kind"] for each in recorded] == [
        *("under_target", "untranslated", "unofficial", "to_confirm", "automatic", "staged_text")
    ]
    assert recorded[1]["message"] == "2 questions have no accepted translation into German."
    assert recorded[-1]["file_name"] == "third.json"


@pytest.mark.once
def test_texts_that_differ_where_a_question_quotes_them_fall_short(bank, deadline, rita):
    editing.update_bank(bank, languages=["en", "de"])
    german = stored_in_german()
    ask(german, "Article 3", "fünf Jahre lang", accepted_by=rita)
    assert "texts_differ" not in dict(kinds(bank))

    amend("five years", "ten years", "50 knots", "60 knots")

    assert preview.of(bank).shortfalls[-1]["message"] == (
        "The German and English texts of harbours differ where 1 question quotes them: "
        "Article 3(2)."
    )


@pytest.mark.once
def test_a_text_that_was_replaced_or_passed_over_is_not_a_newer_one(bank, fee, first, eddie):
    stored(edited(CODE, "50 knots", "55 knots"), "passed-over.json")
    make_current(stored(edited(CODE, "50 knots", "50 knots "), "second.json"))
    assert kinds(bank) == []

    switching.make_current(first, eddie, timezone.localdate() + timedelta(days=9))
    assert "becomes current on" in preview.of(bank).shortfalls[0]["message"]


@pytest.mark.once
def test_bad_requests_are_refused_and_leave_nothing(bank, first, eddie, rita):
    with pytest.raises(Refused, match="no accepted question"):
        a_release(bank, eddie)
    ask(first, "Article 6", "shall show a green light", accepted_by=rita)
    for user, name, statement, cause in [
        (rita, "March", STATEMENT, "needs the Editor role"),
        (eddie, " ", STATEMENT, "Give the release a name"),
        (eddie, "M" * 101, STATEMENT, "at most 100"),
        (eddie, "Ma\0rch", STATEMENT, "plain text"),
        (eddie, str(first.uid), STATEMENT, "taken for an id"),
        (eddie, "March", "\n", "Write a statement"),
        (eddie, "March", "Fit\ud800", "plain text"),
        (eddie, "March \u202e0302", STATEMENT, "name holds the invisible character U.202E"),
        (eddie, "\u200b", STATEMENT, "U.200B"),
        (eddie, "March", "Fit \u2067not", "statement holds the invisible character U.2067"),
    ]:
        with pytest.raises(Refused, match=cause):
            signing.sign(bank, user, name, statement, acknowledge=True)
    with pytest.raises(Refused, match="does not come from a preview"):
        signing.sign(bank, eddie, "March", STATEMENT, seen="yesterday")
    assert not Release.objects.exists()

    a_release(bank, eddie, "März")
    with pytest.raises(Conflict, match="already has a release named “MÄRZ”"):
        a_release(bank, eddie, "MÄRZ")


@pytest.mark.once
def test_a_change_between_looking_and_signing_is_refused_with_its_reason(bank, fee, first, eddie):
    def retarget():
        plans = editing.plans_of(bank)
        editing.set_objectives(bank, plans[::-1])

    for change, reason in [
        (lambda: rewrite(fee, eddie, "When is the fee due?"), "A question was reworded"),
        (lambda: withdraw(fee, eddie), "was 3, and is now 2"),
        (retarget, "objectives have changed"),
        (lambda: editing.update_bank(bank, audience="masters"), "audience"),
        (lambda: amend("50 knots", "60 knots"), "A text of the law has changed"),
        (lambda: stored(edited(CODE, "50 knots", "70 knots")), "What falls short"),
    ]:
        seen = preview.of(bank).seen
        change()
        with pytest.raises(Conflict, match=reason):
            signing.sign(bank, eddie, "March", STATEMENT, acknowledge=True, seen=seen)

    seen = preview.of(bank).seen
    ask(first, "Article 3", "for five years")
    assert signing.sign(bank, eddie, "March", STATEMENT, acknowledge=True, seen=seen).pk


def test_what_is_decided_while_the_record_is_read_is_in_the_frozen_record(bank, fee, first, eddie):
    begun = signing.Signing(bank, eddie, "March", STATEMENT, acknowledge=True, seen="")
    rewrite(fee, eddie, "When is the fee due?")
    ask(first, "Article 3", "for five years", accepted_by=eddie)

    history = json.loads("".join(files.pieces_of(begun.freeze(), files.HISTORY)))["questions"]

    assert [each["revision_in_bank"] for each in history] == [1, 1, 2, 1]


@pytest.mark.skipif(connection.vendor == "sqlite", reason="its test database has one connection")
@pytest.mark.django_db(transaction=True)
def test_two_at_once_with_one_name_make_one_release(bank, fee, eddie):
    def freezing(name):
        begun = signing.Signing(bank, eddie, name, STATEMENT, acknowledge=True, seen="")

        def freeze():
            try:
                return begun.freeze()
            except Conflict:
                return None

        return freeze

    assert at_once(freezing("March"), freezing("MARCH")).count(None) == 1
    assert Release.objects.count() == 1


@pytest.mark.once
def test_it_cannot_be_changed_or_deleted(march, eddie):
    row = march.questions.first()
    for deed in (march.save, march.delete, row.save, row.delete, march.questions.all().delete):
        with pytest.raises(RecordIsPermanent):
            deed()
    for holder in (march.bank, eddie):
        with pytest.raises(ProtectedError):
            holder.delete()


def test_the_checksum_shows_what_was_changed_behind_its_back(march):
    for table, change, name in [
        ("releasedquestion", "json_text = REPLACE(json_text, '72', '27')", "questions.json"),
        ("releasedquestion", "objective = 1", "contents.json"),
        ("releasedquestion", "packed_history = 'x'", "history.json"),
        ("release", "manifest_text = REPLACE(manifest_text, 'eddie', 'rita')", "release.json"),
    ]:
        with connection.cursor() as cursor:
            cursor.execute(f"UPDATE review_{table} SET {change}")
        assert files.damaged(Release.objects.get())[-1] == name


@pytest.mark.once
def test_signing_makes_no_query_for_each_question(march, bank, first, eddie):
    def queries(name):
        with CaptureQueriesContext(connection) as made:
            a_release(bank, eddie, name)
        return len(made)

    few = queries("April")
    for words in ("for five years", "keep a record", "every mishap"):
        ask(first, "Article 3", words, accepted_by=eddie)
    assert queries("May") == few
