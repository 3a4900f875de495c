"""The people who review, what each has to do, and shutting one out."""

from dataclasses import dataclass
from datetime import timedelta

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import Group, User
from django.db.models import Count, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext

from quizsite.accounts.roles import ROLES
from regulations.refusals import Refused
from review import assigning, inbox, permissions, queue
from review.models import Review

RECENT = timedelta(days=7)


@dataclass(frozen=True)
class Member:
    user: User
    is_editor: bool
    # Whether an editor may deactivate and reactivate them.
    is_managed: bool
    assigned: int
    decided_recently: int


def loads() -> dict[int | None, int]:
    """How many questions wait for each person, and under None for nobody."""
    return dict(inbox.open_items().values_list("assignee").annotate(Count("pk")))


def members(assigned: dict[int | None, int]) -> list[Member]:
    """The active first. Someone who has lost the role is listed while questions wait for them."""
    reviewing = _holders(permissions.REVIEW)
    editors = set(_holders(permissions.MANAGE_REVIEWS))
    managed = set(_managed())
    recent = Review.objects.standing().filter(created_at__gt=timezone.now() - RECENT).order_by()
    decided = dict(recent.values_list("reviewer").annotate(Count("pk")))
    users = User.objects.filter(Q(pk__in=reviewing) | Q(pk__in=[pk for pk in assigned if pk]))
    return [
        Member(
            user,
            user in editors,
            user in managed,
            assigned.get(user.pk, 0),
            decided.get(user.pk, 0),
        )
        for user in users.order_by("-is_active", "username")
    ]


def set_active(user: User, is_active: bool, editor: User) -> int:
    """Their decisions stay on the record. Returns how many waiting questions moved."""
    if user == editor or not _managed().filter(pk=user.pk).exists():
        raise Refused(
            gettext("%(name)s is not just a reviewer, so ask an administrator.")
            % {"name": user.username}
        )
    with assigning.following_rules() as moved:
        User.objects.filter(pk=user.pk).update(is_active=is_active)
        queue.release(user)
        deed = "Reactivated" if is_active else "Deactivated"
        LogEntry.objects.log_actions(editor.pk, [user], CHANGE, f"{deed} on the team's page.")
    return len(moved)


def _holders(permission: str) -> QuerySet[User]:
    """Deactivated or not."""
    return User.objects.with_perm(permission) | User.objects.with_perm(permission, is_active=False)


def _managed() -> QuerySet[User]:
    """Those with no more rights than an editor could give by invitation."""
    lesser = [ROLES[name].group for name in ("learner", "consumer", "reviewer")]
    reviewers = User.objects.filter(groups__name=ROLES["reviewer"].group)
    plain = reviewers.filter(is_superuser=False, user_permissions=None)
    return plain.exclude(groups__in=Group.objects.exclude(name__in=lesser))
