"""Nothing erases or rewrites a decision."""

import pytest
from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.db.models import ProtectedError
from django.urls import reverse
from lxml import html

from regulations.append_only import RecordIsPermanent
from review import decisions
from review.models import Review
from tests.review.record.reading import LOG, csv_rows, page_text, record_of, signed_in
from tests.support.reviewing import reword, seen

PEOPLE = "admin:auth_user_changelist"


@pytest.fixture
def review(pending, rita):
    """Whatever the test does, this is as it was afterwards."""
    made = decisions.accept(seen(pending), rita, "Sound.")
    before = list(Review.objects.values())
    yield made
    assert list(Review.objects.values()) == before


def deleting(*rows):
    return {"action": "delete_selected", "_selected_action": [r.pk for r in rows], "post": "yes"}


@pytest.mark.once
def test_a_superuser_cannot_add_edit_or_delete_a_review(review, root):
    for address, data in [
        (reverse("admin:review_review_add"), {"action": "reject"}),
        (reverse("admin:review_review_change", args=[review.pk]), {"comment": "Unsound."}),
        (reverse("admin:review_review_delete", args=[review.pk]), {"post": "yes"}),
        (reverse(LOG), deleting(review)),
    ]:
        response = signed_in(root).post(address, data)
        assert response.status_code == 403
        assert "open its question and decide again" in response.text


def test_the_orm_cannot_change_or_delete_a_review(review, rita, ravi):
    review.comment = "Unsound."
    rows = Review.objects.all()
    for attempt in (
        review.save,
        review.delete,
        rows.delete,
        rita.reviews.clear,
        lambda: rows.update(comment=""),
        lambda: rows.bulk_update([review], ["comment"]),
        lambda: rows.update_or_create(pk=review.pk, defaults={"comment": ""}),
        lambda: rows.bulk_create(
            [review], update_conflicts=True, update_fields=["comment"], unique_fields=["pk"]
        ),
        lambda: ravi.reviews.add(review),
    ):
        with pytest.raises(RecordIsPermanent, match="is on record"), transaction.atomic():
            attempt()
    with pytest.raises(IntegrityError), transaction.atomic():
        Review(pk=review.pk, revision=review.revision, automatic=True).save()


def test_the_orm_cannot_delete_what_a_review_rests_on(review, pending, first, rita):
    for row in (rita, first.regulation, first, pending.provision, pending):
        for attempt in (row.delete, type(row).objects.all().delete):
            with pytest.raises(ProtectedError):
                attempt()


def test_a_person_on_record_is_deactivated_instead_of_deleted(review, rita, ravi, root):
    client, as_rita = signed_in(root), signed_in(rita)
    alone = client.post(reverse("admin:auth_user_delete", args=[rita.pk]), {"post": "yes"})
    in_bulk = client.post(reverse(PEOPLE), deleting(rita, ravi))

    for response in (alone, in_bulk):
        assert "rita: 1 decision" in response.text
        assert "Deactivate instead" in response.text
    assert User.objects.filter(username__in=["rita", "ravi"]).count() == 2

    [form] = html.fromstring(alone.text).xpath("//main//form")
    client.post(form.action, dict(form.form_values()))
    assert [each.username for each in User.objects.filter(is_active=False)] == ["rita"]
    assert as_rita.get(reverse(LOG)).status_code == 302


def test_nobody_deactivates_their_own_account(ravi, root):
    data = deleting(ravi, root) | {"action": "deactivate"}
    response = signed_in(root).post(reverse(PEOPLE), data, follow=True)

    assert [each.username for each in User.objects.filter(is_active=True)] == ["root"]
    assert "You cannot deactivate your own account" in response.text


def test_a_person_with_nothing_on_record_can_be_deleted(review, ravi, rosa, root):
    client = signed_in(root)
    client.post(reverse("admin:auth_user_delete", args=[ravi.pk]), {"post": "yes"})
    client.post(reverse(PEOPLE), deleting(rosa))

    assert {each.username for each in User.objects.all()} == {"rita", "root"}


@pytest.mark.once
def test_a_regulation_cannot_be_deleted_in_the_admin(review, first, root):
    client, regulation = signed_in(root), first.regulation
    address = reverse("admin:regulations_regulation_delete", args=[regulation.pk])
    response = client.post(address, {"post": "yes"})
    client.post(reverse("admin:regulations_regulation_changelist"), deleting(regulation))

    assert response.status_code == 403
    assert "withdraw or reject its questions" in response.text
    assert type(regulation).objects.count() == 1


@pytest.mark.once
def test_renaming_a_person_does_not_rewrite_who_decided(pending, rita, root):
    reword(pending, rita)
    decisions.accept(seen(pending), rita)
    form = {"username": "margaret", "is_active": "on"}
    signed_in(root).post(reverse("admin:auth_user_change", args=[rita.pk]), form)
    rita.refresh_from_db()
    record = record_of(pending, root)

    assert rita.username == "margaret"
    assert {(each["by"], each["account"]) for each in record["decisions"]} == {("rita", rita.pk)}
    assert record["revisions"][1]["made_by"] == {"kind": "person", "name": "rita"}
    assert "margaret" not in page_text(pending, root) + str(csv_rows(root))
    assert "<td>rita</td>" in signed_in(root).get(reverse(LOG)).text
