"""Carries out a plan: all of it, or nothing."""

from dataclasses import asdict, dataclass
from uuid import UUID, uuid4

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext

from generation.models import QuestionDraft
from regulations import editions
from regulations.refusals import Conflict
from review import bank
from review.imports import known, rows
from review.imports.plan import Entry, Passed, Plan
from review.imports.planning import already_here
from review.models import Import
from review.people import name_on_record


@dataclass(frozen=True)
class Outcome:
    # None if nothing changed.
    record: Import | None
    passed: list[Passed]


@transaction.atomic
def store(plan: Plan, user: User | None, uid: UUID | None = None) -> Outcome:
    if not plan.entries:
        return Outcome(None, plan.passed)
    _lock(plan)
    kept, passed = _still_wanted(plan)
    if not kept:
        return Outcome(None, passed)
    record = Import.objects.create(
        uid=uid or uuid4(),
        file_name=plan.file_name,
        sha256=plan.sha256,
        format=plan.format,
        regulation=plan.regulation,
        user=user,
        user_name=name_on_record(user) if user else "",
        skipped=[asdict(each) for each in passed],
    )
    rows.add(kept, record)
    return Outcome(record, passed)


def _lock(plan: Plan) -> None:
    """So that no amendment and no other import comes between looking and storing."""
    for edition in {entry.text.edition for entry in plan.entries if entry.text}:
        editions.lock(edition)
        if not edition.is_current:
            raise Conflict(gettext("The law was amended while the file was read. Import it again."))
    bank.lock()


def _still_wanted(plan: Plan) -> tuple[dict[int, Entry], list[Passed]]:
    """By their places in the plan. Somebody may have imported or decided them in the meantime."""
    kept, passed = {}, list(plan.passed)
    found_now = known.find([entry.found for entry in plan.entries])
    earlier = QuestionDraft.objects.in_bulk([e.existing.pk for e in plan.entries if e.existing])
    for place, (entry, here) in enumerate(zip(plan.entries, found_now, strict=True)):
        if here is None:
            kept[place] = entry
        elif entry.existing and _state(entry.existing) == _state(earlier[entry.existing.pk]):
            kept[place] = entry
            passed.append(entry.as_linked())
        else:
            passed.append(already_here(entry.found, here))
    return kept, passed


def _state(question: QuestionDraft) -> tuple[object, ...]:
    return question.latest_id, question.status, question.provision_id, question.awaited_job_id
