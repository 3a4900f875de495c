"""Makes and changes a bank, its objectives, and where its questions stand."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import ProtectedError
from django.utils.translation import gettext as _

from generation.models import QuestionDraft
from regulations.models import Provision, Regulation
from regulations.refusals import Conflict, NotFound, Refused
from review import bank as live_revisions
from review.banks import limits, naming
from review.models import Bank, Objective, Placement, Source

_CHECKS: dict[str, Callable[[Any], Any]] = {
    "name": limits.name,
    "audience": limits.audience,
    "syllabus": limits.syllabus,
    "languages": limits.languages,
    "regulations": limits.regulations,
    "wanted": limits.wanted,
    "types": limits.types,
    "owner": lambda user: user,
}


class StillDrawnOn(Conflict):
    """A regulation cannot leave the bank while objectives have its provisions."""


@dataclass(frozen=True)
class Plan:
    """An objective as it should be. `sources` gives each provision's id its reason, or ""."""

    title: str
    target: int
    sources: Mapping[int, str]
    uid: UUID | None = None


@transaction.atomic
def create_bank(
    name: str,
    audience: str,
    regulations: Iterable[Regulation],
    languages: Iterable[str],
    wanted: int,
    *,
    syllabus: str = "",
    types: Iterable[str] = (),
    user: User | None,
    slug: str = "",
) -> Bank:
    """The user owns it. The slug comes from the name unless one is given, and never changes."""
    live_revisions.lock()
    bank = Bank(slug=naming.slug_for(name, slug), owner=user)
    goal = {"name": name, "audience": audience, "syllabus": syllabus, "wanted": wanted}
    _write(bank, goal | {"regulations": regulations, "languages": languages, "types": types})
    return bank


@transaction.atomic
def update_bank(bank: Bank, *, drop_provisions: bool = False, **fields: Any) -> Bank:
    """With `drop_provisions`, a regulation that leaves takes its provisions from the objectives."""
    hold(bank)
    _write(bank, fields)
    kept = bank.regulations.all()
    stranded = Source.objects.filter(objective__bank=bank).exclude(provision__regulation__in=kept)
    if not drop_provisions and (source := stranded.first()):
        refusal = _("The objectives still have provisions of %(regulation)s.")
        raise StillDrawnOn(refusal % {"regulation": source.provision.regulation})
    stranded.delete()
    linked = bank.placements.filter(question__provision__isnull=False)
    linked.exclude(question__provision__regulation__in=kept).delete()
    return bank


@transaction.atomic
def delete_bank(bank: Bank) -> None:
    """Its questions stay, since they belong to their regulations."""
    hold(bank)
    try:
        bank.delete()
    except ProtectedError:
        raise Conflict(_("A bank that has a release is part of the record, and stays.")) from None


def plans_of(bank: Bank) -> list[Plan]:
    return [
        Plan(
            objective.title,
            objective.target,
            {source.provision_id: source.reason for source in objective.sources.all()},
            objective.uid,
        )
        for objective in bank.objectives.prefetch_related("sources")
    ]


@transaction.atomic
def set_objectives(bank: Bank, plans: Sequence[Plan]) -> list[Objective]:
    """In this order, and no others. One whose uid is given keeps it, and its placed questions."""
    hold(bank)
    stored = {objective.uid: objective for objective in bank.objectives.all()}
    _check_plans(bank, plans, stored)
    objectives = [stored[plan.uid] if plan.uid else Objective(bank=bank) for plan in plans]
    for position, (objective, plan) in enumerate(zip(objectives, plans, strict=True), 1):
        objective.position = position
        objective.title, objective.target = limits.title(plan.title), limits.target(plan.target)
    kept = [objective for objective in objectives if objective.pk]
    bank.objectives.exclude(pk__in=[objective.pk for objective in kept]).delete()
    Objective.objects.bulk_update(kept, ["position", "title", "target"])
    Objective.objects.bulk_create(objective for objective in objectives if not objective.pk)
    Source.objects.filter(objective__in=kept).delete()
    Source.objects.bulk_create(
        Source(objective=objective, provision_id=provision, reason=limits.storable(reason))
        for objective, plan in zip(objectives, plans, strict=True)
        for provision, reason in plan.sources.items()
    )
    return objectives


def place(bank: Bank, question: QuestionDraft, objective: Objective | None) -> None:
    place_all(bank, [question], objective)


@transaction.atomic
def place_all(bank: Bank, questions: Sequence[QuestionDraft], objective: Objective | None) -> None:
    """Each with its original and its variants. None leaves them out of the bank."""
    hold(bank)
    if objective:
        _check_may_join(bank, questions, objective)
    Placement.objects.bulk_create(
        (Placement(bank=bank, question_id=pk, objective=objective) for pk in _originals(questions)),
        update_conflicts=True,
        update_fields=["objective"],
        unique_fields=["bank", "question"],
    )


@transaction.atomic
def unplace_all(bank: Bank, questions: Sequence[QuestionDraft]) -> None:
    """They go by their provisions again."""
    hold(bank)
    bank.placements.filter(question__in=_originals(questions)).delete()


def hold(bank: Bank) -> None:
    """Until commit, nobody else changes or releases it. Reads it afresh."""
    live_revisions.lock()
    try:
        bank.refresh_from_db()
    except Bank.DoesNotExist:
        raise NotFound(_("The bank has been deleted.")) from None


def _write(bank: Bank, fields: Mapping[str, Any]) -> None:
    checked = {name: _CHECKS[name](value) for name, value in fields.items()}
    if "name" in checked:
        naming.check_is_free(checked["name"], bank)
    regulations = checked.pop("regulations", None)
    for name, value in checked.items():
        setattr(bank, name, value)
    bank.save()
    if regulations:
        bank.regulations.set(regulations)


def _check_plans(bank: Bank, plans: Sequence[Plan], stored: Mapping[UUID, Objective]) -> None:
    if len(plans) > limits.MAX_OBJECTIVES:
        raise Refused(
            _("A bank has at most %(most)d objectives.") % {"most": limits.MAX_OBJECTIVES}
        )
    uids = [plan.uid for plan in plans if plan.uid]
    if len(set(uids)) < len(uids):
        raise Refused(_("An objective is listed twice."))
    if unknown := [uid for uid in uids if uid not in stored]:
        raise NotFound(_("This bank has no objective “%(title)s”.") % {"title": unknown[0]})
    if not _are_own(bank, {provision for plan in plans for provision in plan.sources}):
        raise Refused(_("An objective has a provision that is in none of the bank’s regulations."))


def _check_may_join(bank: Bank, questions: Sequence[QuestionDraft], objective: Objective) -> None:
    if not bank.objectives.filter(pk=objective.pk).exists():
        raise NotFound(_("This bank has no objective “%(title)s”.") % {"title": objective})
    if any(question.language not in bank.languages for question in questions):
        raise Refused(_("A question is in none of the bank’s languages."))
    if not _are_own(bank, {each.provision_id for each in questions if each.provision_id}):
        raise Refused(_("A question is on none of the bank’s regulations."))


def _are_own(bank: Bank, provisions: set[int]) -> bool:
    own = Provision.objects.filter(regulation__banks=bank).values_list("pk", flat=True)
    return provisions <= set(own)


def _originals(questions: Sequence[QuestionDraft]) -> set[int]:
    return {question.original_id or question.pk for question in questions}
