"""Saves one editor's changes to the objectives, and keeps what others have saved meanwhile."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _

from regulations.refusals import Conflict
from review.banks import editing
from review.banks.editing import Plan
from review.models import Bank, Objective


class Clash(Conflict):
    """Two editors changed the same thing. Saving `merged` against `stored` lets this one win."""

    def __init__(self, reasons: list[str], stored: list[Plan], merged: list[Plan]) -> None:
        super().__init__(" ".join(reasons))
        self.stored, self.merged = stored, merged


@transaction.atomic
def adjust(bank: Bank, seen: Sequence[Plan], wanted: Sequence[Plan]) -> list[Objective]:
    """Applies the difference between the two. What neither mentions stays as it is stored."""
    editing.hold(bank)
    stored = editing.plans_of(bank)
    before, now = {plan.uid: plan for plan in seen}, {plan.uid: plan for plan in stored}
    unseen = [plan for plan in stored if plan.uid not in before]
    merged, clashes = [], list[str]()
    for mine in wanted:
        base, theirs = before.get(mine.uid), now.get(mine.uid)
        if base and theirs:
            clashes += _clashes(base, mine, theirs)
            merged.append(_merged(base, mine, theirs))
        elif base and _differs(base, mine):
            clashes.append(_("Someone else removed “%(title)s”.") % {"title": base.title})
            merged.append(replace(mine, uid=None))
        # A form that is sent twice adds its objective once.
        elif not base and all(_differs(mine, other) for other in unseen):
            merged.append(replace(mine, uid=None))
    merged += unseen
    if not _reorders(seen, wanted):
        positions = {uid: position for position, uid in enumerate(now)}
        merged.sort(key=lambda plan: positions.get(plan.uid, len(positions)))
    if clashes:
        raise Clash(clashes, stored, merged)
    return editing.set_objectives(bank, merged)


def _differs(one: Plan, other: Plan) -> bool:
    is_same = (one.title.split(), one.target) == (other.title.split(), other.target)
    return not is_same or one.sources.keys() != other.sources.keys()


def _merged(base: Plan, mine: Plan, theirs: Plan) -> Plan:
    dropped = base.sources.keys() - mine.sources.keys()
    added = {key: reason for key, reason in mine.sources.items() if key not in base.sources}
    kept = {key: reason for key, reason in theirs.sources.items() if key not in dropped}
    return Plan(
        theirs.title if mine.title == base.title else mine.title,
        theirs.target if mine.target == base.target else mine.target,
        added | kept,
        theirs.uid,
    )


def _clashes(base: Plan, mine: Plan, theirs: Plan) -> Iterator[str]:
    if len({base.title, mine.title, theirs.title}) == 3:
        told = _("Someone else renamed “%(old)s” to “%(new)s”.")
        yield told % {"old": base.title, "new": theirs.title}
    if len({base.target, mine.target, theirs.target}) == 3:
        told = _("Someone else set the target of “%(title)s” to %(target)d.")
        yield told % {"title": theirs.title, "target": theirs.target}


def _reorders(seen: Sequence[Plan], wanted: Sequence[Plan]) -> bool:
    kept = [plan.uid for plan in wanted if plan.uid]
    return kept != [plan.uid for plan in seen if plan.uid in kept]
