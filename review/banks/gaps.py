"""What each objective still lacks in the first language, and where that is to come from."""

from collections import Counter
from dataclasses import dataclass, field

from django.db.models import Count, F, Q
from django.utils.translation import gettext as _

from generation.brief import Brief
from generation.config import AgentConfig
from generation.models import AgentRun, QuestionDraft
from generation.questions.types import DEFAULT_TYPE
from generation.runs.site_setup import site_brief
from regulations.refusals import NotFound
from review.banks import coverage, feedback
from review.banks.supply import Seam, Supply, draw
from review.models import Bank, Objective
from review.models.filling import FillRun

UNFINISHED = (*AgentRun.ACTIVE, AgentRun.Status.PAUSED)
# Of the most that provisions can give. A target from here on leaves no room for discards.
_NEARLY_ALL = 0.9


@dataclass
class Gap:
    objective: Objective
    accepted: int
    waiting: int
    seams: list[Seam]
    without_text: list[str]
    # What unfinished runs have yet to deliver.
    under_way: int = 0
    shares: Counter[Seam] = field(default_factory=Counter)
    # With what it has already: at one question for each rule, and at most.
    supports: int = 0
    supports_at_most: int = 0

    @property
    def missing(self) -> int:
        return max(0, self.objective.target - self.accepted - self.waiting - self.under_way)

    @property
    def to_write(self) -> int:
        return self.shares.total()

    @property
    def shortfall(self) -> int:
        return max(0, self.objective.target - self.supports_at_most)

    @property
    def is_a_stretch(self) -> bool:
        target = self.objective.target
        return target > self.supports and target >= _NEARLY_ALL * self.supports_at_most

    def order(self, count: int) -> int:
        """As many of these as are missing and have room."""
        shares = draw(min(count, self.missing - self.to_write), self.seams)
        self.shares += Counter(dict(zip(self.seams, shares, strict=True)))
        return sum(shares)

    def measure(self) -> None:
        has = self.accepted + self.waiting + self.under_way
        unasked = sum(max(0, seam.distinct - seam.stock.held) for seam in self.seams)
        self.supports = has + unasked
        self.supports_at_most = has + sum(seam.stock.room for seam in self.seams)


class Survey:
    """The gaps of a bank, or of one objective, with `most` questions at most shared out."""

    def __init__(
        self,
        bank: Bank,
        config: AgentConfig,
        objective: Objective | None = None,
        most: int | None = None,
    ) -> None:
        self.config, self.brief = config, brief_for(bank, config)
        # First, so that a question that arrives meanwhile is counted twice and not missed.
        owed = _owed(bank)
        self.supply, language = Supply(bank, config, self.brief), bank.first_language
        self.gaps = [
            Gap(
                row.objective,
                row.accepted[language],
                row.waiting[language],
                self.supply.seams_of(row.objective),
                self.supply.without_text(row.objective),
            )
            for row in coverage.of(bank).objectives
        ]
        for gap in self.gaps:
            for regulation, count in owed.get(gap.objective.pk, {}).items():
                gap.under_way += count
                draw(
                    count,
                    (s for s in gap.seams if s.slot.chunk.edition.regulation_id == regulation),
                )
        if objective:
            self.gaps = [gap for gap in self.gaps if gap.objective == objective]
            if not self.gaps:
                refusal = _("This bank has no objective “%(title)s”.")
                raise NotFound(refusal % {"title": objective})
        self._share_out(most)

    def warnings(self, gap: Gap) -> list[str]:
        found = [self.why_short(gap)]
        if gap.without_text:
            lacking = _("The current text lacks, or has repealed: %(labels)s.")
            found.append(lacking % {"labels": ", ".join(gap.without_text)})
        return list(filter(None, found))

    def why_short(self, gap: Gap) -> str:
        """Why its target cannot be met, or may not be. Empty if it can."""
        if not gap.is_a_stretch:
            return ""
        refusals = (self.supply.refusals[seam.slot.chunk.edition_id] for seam in gap.seams)
        if refusal := next(filter(None, refusals), ""):
            return refusal
        if not gap.seams:
            return _("It has no provision with a current text. Choose some.")
        if self.config.is_rule_based and not gap.supports_at_most:
            return _(
                "The rule-based writer finds nothing new to ask in its provisions. "
                "Write with a model, add provisions, or write the questions yourself."
            )
        if self.config.is_rule_based:
            why = _(
                "The rule-based writer can give it only %(most)d of its %(target)d. "
                "Write with a model, add provisions, or lower the target."
            )
        elif gap.shortfall:
            why = _(
                "Its provisions can give at most %(most)d of its %(target)d. "
                "Add provisions, or lower the target."
            )
        else:
            why = _(
                "Its target takes all or nearly all that its provisions can give. "
                "Some questions will ask about the same rule, and may be discarded as repeats."
            )
        return why % {"most": gap.supports_at_most, "target": gap.objective.target}

    def _share_out(self, most: int | None) -> None:
        # Where objectives share a provision, the one with least to choose from goes first.
        for gap in sorted(self.gaps, key=lambda gap: sum(seam.stock.room for seam in gap.seams)):
            gap.measure()
            if most is None:
                gap.order(gap.missing)
        in_turn = sorted(self.gaps, key=lambda gap: -gap.missing)
        while most and in_turn:
            gap = in_turn.pop(0)
            if gap.order(1):
                most -= 1
                in_turn.append(gap)


def brief_for(bank: Bank, config: AgentConfig) -> Brief:
    """The rule-based writer reads no feedback, and writes only its one type."""
    only_its_type = config.is_rule_based and DEFAULT_TYPE in bank.types
    return site_brief(
        audience=bank.audience,
        syllabus=bank.syllabus,
        language=bank.first_language,
        types=() if only_its_type else tuple(bank.types),
        earlier_reviews="" if config.is_rule_based else feedback.of(bank).for_writers(),
    )


def _owed(bank: Bank) -> dict[int, Counter[int]]:
    """By objective and regulation."""
    parts = FillRun.objects.filter(
        objective__bank=bank,
        run__status__in=UNFINISHED,
        run__config__brief__language=bank.first_language,
    )
    discarded = Q(run__jobs__questions__status=QuestionDraft.Status.DISCARDED)
    kept = Count("run__jobs__questions") - Count("run__jobs__questions", filter=discarded)
    rows = parts.values("pk", "objective", "run__edition__regulation", "run__count")
    owed: dict[int, Counter[int]] = {}
    for row in rows.annotate(left=F("run__count") - kept):
        by_regulation = owed.setdefault(row["objective"], Counter())
        by_regulation[row["run__edition__regulation"]] += max(0, row["left"])
    return owed
