"""A bank's first few questions, whose reviews shape the rest."""

from dataclasses import dataclass

from django.db.models import Count, Q
from django.utils.translation import gettext as _

from generation.models import QuestionDraft
from regulations.refusals import Conflict
from review.banks.gaps import UNFINISHED
from review.models import Bank

SIZE = 10

Status = QuestionDraft.Status


@dataclass(frozen=True)
class Pilot:
    is_being_written: bool
    accepted: int
    rejected: int
    waiting: int

    @property
    def is_open(self) -> bool:
        return self.is_being_written or self.waiting > 0


def latest(bank: Bank) -> Pilot | None:
    if not (fill := bank.fills.filter(is_pilot=True).last()):
        return None
    counts = QuestionDraft.objects.filter(job__run__fill_part__fill=fill).aggregate(
        accepted=Count("live"),
        rejected=Count("pk", filter=Q(live=None, status__in=(Status.REJECTED, Status.RETIRED))),
        waiting=Count("pk", filter=Q(live=None, status=Status.PENDING)),
    )
    return Pilot(fill.parts.filter(run__status__in=UNFINISHED).exists(), **counts)


def check_none_is_open(bank: Bank) -> None:
    if (pilot := latest(bank)) and pilot.is_open:
        raise Conflict(_("A pilot has been ordered already. Review its questions first."))
