from collections.abc import Iterable
from typing import Self

from django.conf import settings
from django.contrib.auth.models import User
from django.db import models

from generation.models import QuestionDraft, Revision
from regulations.append_only import AppendOnly, PermanentRows
from regulations.models import Regulation
from review.models.inbox import InboxItem


class Reviews(PermanentRows["Review"]):
    def standing(self) -> Self:
        """Those that count: neither undone, nor an undoing."""
        return self.filter(undone_by=None).exclude(action=Review.Action.UNDO)

    def visible_to(self, user: User) -> Self:
        """Without other people's opinions on a wording that waits for a second, blind one."""
        undecided = InboxItem.objects.filter(closed_at=None, revision=models.OuterRef("revision"))
        is_opinion = models.Q(action__in=Review.OPINIONS)
        is_opinion |= models.Q(undoes__action__in=Review.OPINIONS)
        is_blind = models.Exists(undecided.exclude(reason=InboxItem.Reason.DISPUTED))
        return self.filter(models.Q(reviewer=user) | ~(is_opinion & is_blind))


class Review(AppendOnly):
    """Who decided what on which revision, when and why."""

    class Action(models.TextChoices):
        ACCEPT = "accept", "Accepted"
        REJECT = "reject", "Rejected"
        IMPROVE = "improve", "Improvement requested"
        EDIT = "edit", "Edited"
        WITHDRAW = "withdraw", "Withdrawn"
        CONFIRM = "confirm", "Confirmed for the new text"
        UPDATE = "update", "Update for the new text requested"
        APPROVE = "approve", "Approved"
        OBJECT = "object", "Rejection proposed"
        WRITE = "write", "Written"
        RESCUE = "rescue", "Rescued from the discards"
        UNDO = "undo", "Undone"

    class Reason(models.TextChoices):
        WRONG_KEY = "wrong_key", "The key is wrong"
        AMBIGUOUS = "ambiguous", "More than one answer fits"
        UNPROVED = "unproved", "The evidence does not prove it"
        GUESSABLE = "guessable", "It can be guessed"
        TRIVIAL = "trivial", "Not worth asking"
        DUPLICATE = "duplicate", "It repeats another question"
        UNCLEAR = "unclear", "The wording is unclear"
        OTHER = "other", "Another reason"

    # Where two approvals are required: a verdict that does not settle the question.
    OPINIONS = (Action.APPROVE, Action.OBJECT)

    revision = models.ForeignKey(Revision, models.PROTECT, related_name="reviews")
    action = models.CharField(max_length=16, choices=Action)
    reviewer = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="reviews"
    )
    # As it was then, since an account can be renamed.
    reviewer_name = models.TextField(blank=True)
    automatic = models.BooleanField(default=False)
    reason = models.CharField(max_length=16, choices=Reason, blank=True, default="")
    comment = models.TextField(blank=True)
    # Shared by the decisions of one bulk action.
    batch = models.UUIDField(null=True, blank=True, db_index=True)
    # An editor settled a disagreement with it.
    is_ruling = models.BooleanField(default=False)
    undoes = models.OneToOneField(
        "self", models.PROTECT, null=True, blank=True, related_name="undone_by"
    )
    # The question's state just before, which undoing restores. Empty if it cannot be undone.
    before = models.JSONField(default=dict, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = Reviews.as_manager()

    class Meta:
        ordering = ["pk"]
        permissions = [("manage_reviews", "Can invite, assign, and settle disagreements")]
        indexes = [models.Index(fields=["reviewer", "created_at"], name="reviews_by_day")]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(automatic=True, reviewer=None)
                | models.Q(automatic=False, reviewer__isnull=False),
                name="a_review_is_by_a_person_or_automatic",
            )
        ]

    def __str__(self) -> str:
        who = "automatically" if self.automatic else f"by {self.reviewer_name}"
        how = " in bulk" if self.batch else ""
        why = ", settling a disagreement" if self.is_ruling else ""
        return f"{self.get_action_display()}{how} {who}{why}"


def standing(reviews: Iterable[Review]) -> list[Review]:
    """As `Reviews.standing`, for all of a revision's reviews when they are already loaded."""
    loaded = list(reviews)
    undone = {review.undoes_id for review in loaded}
    return [review for review in loaded if review.pk not in undone and not review.undoes_id]


class OwnAnswer(AppendOnly):
    """What a reviewer answered before they were shown the key."""

    revision = models.ForeignKey(Revision, models.PROTECT, related_name="own_answers")
    reviewer = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    # In words. Empty if they asked for the key instead.
    answer = models.TextField(blank=True)
    # From 0 to 1. None for an essay, and for no answer.
    score = models.FloatField(null=True, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["revision", "reviewer"], name="one_own_answer")
        ]

    def __str__(self) -> str:
        return self.answer


class ApprovalRule(AppendOnly):
    """How many approvals a regulation's questions need from now on. With no row, one."""

    regulation = models.ForeignKey(Regulation, models.PROTECT, related_name="approval_rules")
    approvals = models.PositiveSmallIntegerField(choices=[(1, "One"), (2, "Two")])
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    user_name = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        needed = "Two approvals" if self.approvals == 2 else "One approval"
        return f"{needed}, set by {self.user_name}"


class BankChange(AppendOnly):
    """One change of a question's live revision. Ids rise in the order of commits."""

    class Kind(models.TextChoices):
        ACCEPTED = "accepted"
        REVISED = "revised"
        WITHDRAWN = "withdrawn"

    question = models.ForeignKey(QuestionDraft, models.PROTECT, related_name="bank_changes")
    # The revision that went live, or the one that was withdrawn.
    revision = models.ForeignKey(Revision, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=16, choices=Kind)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]
        permissions = [("pull_bank", "Can read the accepted questions")]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.revision.stem}"
