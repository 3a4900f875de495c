"""Who a question goes to."""

from collections import defaultdict
from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import QuerySet

from review import belonging, permissions
from review.models import Assignment, InboxItem

Reason = InboxItem.Reason
# These ask whether an approved wording still holds, which its author may say.
_AMENDED = (Reason.OUTDATED, Reason.TO_CONFIRM)


class Case(NamedTuple):
    """What the rules look at in an inbox item."""

    question: int
    regulation: int | None
    provision: int | None
    language: str
    reason: str
    first_opinion_by: int | None
    tags: Collection[int] = ()


def reviewers() -> QuerySet[User]:
    """Everyone who can be given questions, editors included."""
    return User.objects.with_perm(permissions.REVIEW).filter(is_staff=True).order_by("username")


class Rulebook:
    """The rules as they stand. Those of someone who cannot review are passed over."""

    def __init__(self) -> None:
        self.rules: list[Assignment] = []
        # Most sites have no rule, and asking who may review takes ten times as long as this.
        if Assignment.objects.exists():
            usable = Assignment.objects.filter(reviewer__in=reviewers())
            self.rules = list(usable.select_related("reviewer"))
        self._edits: dict[int, set[int]] = {}

    @property
    def reads_tags(self) -> bool:
        return any(rule.tag_id for rule in self.rules)

    def choose(self, case: Case) -> int | None:
        """The closest rule wins. Equally close ones share, a whole provision to each."""
        if case.reason == Reason.DISPUTED:
            return None
        fitting = [r for r in self.rules if self._fits(r, case) and self.allows(r.reviewer, case)]
        if not fitting:
            return None
        best = max(map(self._closeness, fitting))
        sharing = [rule for rule in fitting if self._closeness(rule) == best]
        return sharing[(case.provision or 0) % len(sharing)].reviewer_id

    def allows(self, user: User, case: Case) -> bool:
        """False if they could not decide it, so that it would wait for ever."""
        if case.reason == Reason.DISPUTED:
            return user.has_perm(permissions.MANAGE_REVIEWS)
        if user.pk == case.first_opinion_by:
            return False
        return case.reason in _AMENDED or case.question not in self._edited_by(user)

    def _fits(self, rule: Assignment, case: Case) -> bool:
        return (
            rule.language in ("", case.language)
            and rule.regulation_id in (None, case.regulation)
            and (rule.tag_id is None or rule.tag_id in case.tags)
            and (not rule.topic or case.provision in self._provisions[rule.pk])
        )

    def _closeness(self, rule: Assignment) -> tuple[int, ...]:
        # Language leads: knowing a topic is no help to someone who cannot read the question.
        conditions = (rule.language, rule.tag_id, rule.topic, rule.regulation_id)
        return (*map(bool, conditions), -len(self._provisions[rule.pk]) if rule.topic else 0)

    @cached_property
    def _provisions(self) -> dict[int, set[int]]:
        found = defaultdict(set)
        rows = Assignment.provisions.through.objects.values_list("assignment", "provision")
        for rule, provision in rows:
            found[rule].add(provision)
        return found

    def _edited_by(self, user: User) -> set[int]:
        """The questions that two other people must approve."""
        # Approvals put items in the inbox, which asks this module who gets them.
        from review import approvals

        if user.pk not in self._edits:
            strict = approvals.strict_regulations()
            edits = approvals.edited_by(user).alias(law=belonging.regulation_id("question__"))
            edits = edits.filter(law__in=strict)
            self._edits[user.pk] = set(edits.values_list("question", flat=True))
        return self._edits[user.pk]


def assignee_for(item: InboxItem, earlier: InboxItem | None, book: Rulebook) -> int | None:
    """It stays with whoever had it, unless it now needs someone else."""
    if item.reason == Reason.DISPUTED:
        return None
    question = item.question
    kept = earlier.assignee if earlier else None
    if not (kept or book.rules):
        return None
    case = Case(
        question.pk,
        question.provision.regulation_id if question.provision else None,
        question.provision_id,
        question.language,
        item.reason,
        item.first_opinion_by_id,
        set(question.tags.values_list("pk", flat=True)) if book.reads_tags else (),
    )
    return kept.pk if kept and kept.is_active and book.allows(kept, case) else book.choose(case)
