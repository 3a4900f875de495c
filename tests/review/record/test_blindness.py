"""A first opinion stays blind in every form of the record."""

import json

import pytest
from django.core.management import call_command
from django.urls import reverse

from regulations.editions import make_current
from review import decisions, undoing
from review.pages.record.sending import CHOICES
from tests.review.record.reading import download, logged, page_text, record_of, signed_in
from tests.support.amending import CODE, edited, stored
from tests.support.reviewing import seen

pytestmark = pytest.mark.usefixtures("two_approvals")
SECRET = "The second option is arguable."


def everything(question, user):
    return " ".join([page_text(question, user), *(download(user, each) for each in CHOICES)])


def test_only_its_author_sees_a_first_opinion(pending, rita, ravi, root):
    opinion = decisions.reject(seen(pending), rita, SECRET, "ambiguous")

    for reader in (ravi, root):
        text = everything(pending, reader)
        for clue in (SECRET, "Rejection proposed", '"object"', "More than one answer", "rita"):
            assert clue not in text
        assert "waits for a blind opinion" in text
        assert json.loads(download(reader, "json"))["counts"]["decisions"] == 0
        assert (
            logged(reader) == logged(reader, action="object") == logged(reader, q="arguable") == []
        )
        entry = reverse("admin:review_review_change", args=[opinion.pk])
        assert signed_in(reader).get(entry).status_code == 404
    assert everything(pending, rita).count(SECRET) == 1 + len(CHOICES)
    assert logged(rita) == [opinion.pk]


@pytest.mark.once
def test_the_command_and_the_page_for_deleting_a_person_keep_it_too(pending, rita, root, tmp_path):
    decisions.reject(seen(pending), rita, SECRET)
    call_command("record", output=str(file := tmp_path / "record.json"))
    [record] = json.loads(file.read_text())["questions"]
    refusal = signed_in(root).get(reverse("admin:auth_user_delete", args=[rita.pk])).text

    assert (record["decisions"], record["blind_opinion_withheld"]) == ([], True)
    assert "rita: 1 decision" in refusal
    assert "Rejection" not in refusal


@pytest.mark.once
def test_a_second_approval_that_was_undone_does_not_give_the_first_away(pending, rita, ravi, rosa):
    decisions.accept(seen(pending), rita)
    undoing.undo(decisions.accept(seen(pending), ravi), ravi)
    record = record_of(pending, rosa)

    assert (record["decisions"], record["bank_periods"], logged(rosa)) == ([], [], [])

    decisions.accept(seen(pending), rosa)
    record = record_of(pending, rosa)
    assert [each["opinion"] for each in record["decisions"]] == ["first", "second", None, "second"]
    assert (len(record["bank_periods"]), len(logged(rosa))) == (2, 4)


def test_both_approvals_stay_on_show_while_an_amendment_waits(pending, rita, ravi, rosa):
    decisions.accept(seen(pending), rita)
    decisions.accept(seen(pending), ravi)
    make_current(stored(edited(CODE, "five years", "six years")))
    record = record_of(pending, rosa)

    assert [each["by"] for each in record["decisions"]] == ["rita", "ravi"]
    assert not record["blind_opinion_withheld"]
