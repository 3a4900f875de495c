"""The rule of two approvals: blind, by people who did not edit, and with an editor to rule."""

from enum import Enum, auto

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F, Max, Q, QuerySet
from django.utils.translation import gettext, gettext_lazy

from generation.models import QuestionDraft, Revision
from regulations.models import Regulation
from regulations.refusals import Conflict, Refused
from review import bank, belonging, inbox, permissions
from review.models import ApprovalRule, Effect, InboxItem, Review, standing
from review.people import name_on_record

Action = Review.Action
_FINAL = (Action.ACCEPT, Action.REJECT, Action.WITHDRAW)
_FOR_AN_EDITOR = gettext_lazy("Its reviewers disagree, so an editor decides.")


class Weight(Enum):
    """What one person's verdict comes to."""

    DECIDING = auto()
    RULING = auto()
    FIRST = auto()
    DISSENTING = auto()

    @property
    def settles(self) -> bool:
        return self in (Weight.DECIDING, Weight.RULING)


def strict_regulations() -> list[int]:
    """The ids of those that require two approvals."""
    in_force = ApprovalRule.objects.values("regulation").annotate(last=Max("pk")).values("last")
    rules = ApprovalRule.objects.filter(pk__in=in_force, approvals=2)
    return list(rules.values_list("regulation", flat=True))


def needs_two(question: QuestionDraft) -> bool:
    """A variant never does: the legal review was its original's."""
    if question.original_id:
        return False
    own = QuestionDraft.objects.filter(pk=question.pk or 0).values(law=belonging.regulation_id())
    rules = (
        ApprovalRule.objects.filter(regulation__provisions=question.provision_id)
        if question.provision_id
        else ApprovalRule.objects.filter(regulation__in=own)
    )
    return rules.values_list("approvals", flat=True).last() == 2


def needs_another(question: QuestionDraft) -> bool:
    """Whether it is a variant that whoever worded it may not accept."""
    return question.original is not None and needs_two(question.original)


@transaction.atomic
def require(regulation: Regulation, approvals: int, user: User) -> None:
    """From now on. What is in the bank stays there."""
    if approvals not in (1, 2):
        raise Refused(gettext("A regulation requires one approval or two."))
    bank.lock()
    if approvals != (2 if regulation.pk in strict_regulations() else 1):
        ApprovalRule.objects.create(
            regulation=regulation, approvals=approvals, user=user, user_name=name_on_record(user)
        )


def edited_by(user: User) -> QuerySet[Revision]:
    """Their wordings since the one in the bank. A later edit may well keep their words."""
    is_later = Q(question__live=None) | Q(number__gt=F("question__live__number"))
    undone = Review.objects.filter(reviewer=user, undoes__action=Action.EDIT).values("revision")
    own = Revision.objects.filter(is_later, author=user)
    return own.exclude(pk__in=undone)


def opinions_on(revision: Revision) -> list[Review]:
    """Those since it was last settled. An amendment that touches it makes earlier ones lapse."""
    reviews = _since_settled(standing(revision.reviews.all()))
    return _unlapsed(revision, [each for each in reviews if each.action in Review.OPINIONS])


def approvals_behind(revision: Revision) -> list[Review]:
    """For an accepted revision: any first approval, and then the acceptance."""
    reviews = standing(revision.reviews.all())
    place = max(n for n, each in enumerate(reviews) if each.action == Action.ACCEPT)
    acceptance, earlier = reviews[place], _since_settled(reviews[:place])
    others = [
        each
        for each in earlier
        if each.action == Action.APPROVE and each.reviewer_id != acceptance.reviewer_id
    ]
    return [*others[-1:], acceptance]


def why_barred(question: QuestionDraft, user: User, verdict: Review.Action) -> str:
    """Why this person may not approve or object to the latest wording; empty if they may."""
    if verdict == Action.APPROVE and needs_another(question):
        is_theirs = edited_by(user).filter(question=question).exists()
        own_words = gettext("You worded this translation, so someone else must accept it.")
        return own_words if is_theirs else ""
    if not _applies(question, verdict):
        return ""
    opinions = opinions_on(question.latest_revision)
    own = [each.action for each in opinions if each.reviewer_id == user.pk]
    is_disputed = _disagree(opinions)
    if is_disputed and not user.has_perm(permissions.MANAGE_REVIEWS):
        return str(_FOR_AN_EDITOR)
    if is_disputed and verdict == Action.OBJECT:
        return ""
    if edited_by(user).filter(question=question).exists():
        return gettext("You edited this question, so two other people must review it.")
    if is_disputed:
        return (
            gettext("Yours is its one approval, and it needs a second.") if verdict in own else ""
        )
    return gettext("You have given your opinion. It waits for a second reviewer.") if own else ""


def check_may_reword(question: QuestionDraft, user: User) -> None:
    """A new wording would end a disagreement before an editor had seen it."""
    is_disputed = _applies(question, Action.OBJECT) and _disagree(
        opinions_on(question.latest_revision)
    )
    if is_disputed and not user.has_perm(permissions.MANAGE_REVIEWS):
        raise Conflict(str(_FOR_AN_EDITOR))


def weigh(question: QuestionDraft, user: User, verdict: Review.Action) -> Weight:
    if not _applies(question, verdict):
        return Weight.DECIDING
    if problem := why_barred(question, user, verdict):
        raise Conflict(problem)
    opinions = opinions_on(question.latest_revision)
    if not opinions:
        return Weight.FIRST
    if _disagree(opinions):
        return Weight.RULING
    return Weight.DECIDING if opinions[0].action == verdict else Weight.DISSENTING


def pass_on(question: QuestionDraft, user: User, weight: Weight) -> None:
    """To a second reviewer, or to the editors."""
    item = inbox.open_items().filter(question=question).first()
    reason, note = InboxItem.Reason.NEW, item.note if item else ""
    if weight is Weight.DISSENTING:
        reason = InboxItem.Reason.DISPUTED
    elif item and question.status == QuestionDraft.Status.PENDING:
        reason = reason if item.reason == reason.DISPUTED else InboxItem.Reason(item.reason)
    question.status = QuestionDraft.Status.PENDING
    question.save(update_fields=["status"])
    inbox.put(question.latest_revision, reason, note, user if weight is Weight.FIRST else None)


def _applies(question: QuestionDraft, verdict: Review.Action) -> bool:
    """One person can always take a question out of the bank, or close an outdated one."""
    is_open = verdict == Action.APPROVE or question.status == QuestionDraft.Status.PENDING
    return is_open and needs_two(question)


def _disagree(opinions: list[Review]) -> bool:
    return len({each.action for each in opinions}) > 1


def _since_settled(reviews: list[Review]) -> list[Review]:
    last = max((n for n, each in enumerate(reviews) if each.action in _FINAL), default=-1)
    return reviews[last + 1 :]


def _unlapsed(revision: Revision, opinions: list[Review]) -> list[Review]:
    if not opinions:
        return []
    effects = revision.effects.exclude(outcome=Effect.Outcome.CARRIED_OVER)
    amended_at = effects.values_list("event__created_at", flat=True).last()
    return [each for each in opinions if not amended_at or each.created_at > amended_at]
