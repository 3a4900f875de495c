"""The result of one check on one wording."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from typing import Any, Self

from generation.providers.base import Citation

CODE = "code"


class Outcome(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    NOT_RUN = "not_run"


class Severity(StrEnum):
    ERROR = "error"  # starts a round of refinement
    WARNING = "warning"
    INFO = "info"


class Concern(StrEnum):
    """What is at stake, most serious first."""

    KEY = "key"
    STRUCTURE = "structure"
    AMBIGUITY = "ambiguity"
    QUALITY = "quality"
    GAMEABILITY = "gameability"
    STYLE = "style"


# A check that is named for what it wants, and what its failing is called.
_FLAW_NAMES = {
    "answerable": "unanswerable",
    "answers_agree": "conflicting_answers",
    "answers_are_short": "long_typed_answer",
    "arithmetic": "wrong_arithmetic",
    "bounds_make_sense": "unsound_bounds",
    "correct_explanation": "wrong_explanation",
    "evidence_located": "unlocated_evidence",
    "explanations_concise": "long_explanation",
    "gaps_match_blanks": "mismatched_gaps",
    "has_4_options": "not_four_options",
    "has_a_wrong_option": "no_wrong_option",
    "has_all_explanations": "missing_explanation",
    "has_calculation": "missing_calculation",
    "has_correct_answer": "missing_answer",
    "has_stem": "missing_stem",
    "key_confirmed": "disputed_key",
    "official_text": "official_text_caveat",
    "options_plausible": "implausible_distractors",
    "provision_found": "uncertain_provision",
    "question_clear": "unclear_language",
    "question_unambiguous": "no_single_best_answer",
    "regulation_based": "unproved_key",
    "rubric_is_usable": "unusable_rubric",
    "safe_and_fair": "unsafe_content",
    "validation_score": "low_score",
    "wrong_explanations_are_hints": "unhelpful_explanations",
}


def flaw_name(check: str) -> str:
    return _FLAW_NAMES.get(check, check)


@dataclass(frozen=True)
class Finding:
    check: str
    concern: Concern
    outcome: Outcome = Outcome.FAILED
    severity: Severity = Severity.ERROR
    message: str = ""
    agent: str = CODE
    # A critic's, from 0 to 1. Code has none.
    confidence: float | None = None
    # The critic's reasons, a line each, and the web pages that it relied on.
    details: tuple[str, ...] = ()
    citations: tuple[Citation, ...] = ()

    def to_record(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> Self:
        return cls(
            check=record["check"],
            concern=Concern(record["concern"]),
            outcome=Outcome(record["outcome"]),
            severity=Severity(record["severity"]),
            message=record["message"],
            agent=record["agent"],
            confidence=record["confidence"],
            details=tuple(record["details"]),
            citations=tuple(Citation(**citation) for citation in record["citations"]),
        )

    @property
    def failed(self) -> bool:
        return self.outcome is Outcome.FAILED

    @property
    def flaw(self) -> str:
        return flaw_name(self.check)

    @property
    def doubts_the_key(self) -> bool:
        return self.failed and self.concern in (Concern.KEY, Concern.AMBIGUITY)

    @property
    def is_issue(self) -> bool:
        return self.failed and self.severity is Severity.ERROR

    @property
    def is_fatal(self) -> bool:
        """Whether a question is discarded if this is still so after the last round."""
        return self.is_issue and self.concern not in (Concern.GAMEABILITY, Concern.STYLE)


def verdict(
    check: str,
    concern: Concern,
    problem: str | None,
    *,
    severity: Severity = Severity.ERROR,
    agent: str = CODE,
) -> Finding:
    """A failed finding if there is a problem, and a passed one if there is none."""
    if problem is None:
        return Finding(check, concern, Outcome.PASSED, Severity.INFO, "", agent)
    return Finding(check, concern, Outcome.FAILED, severity, problem, agent)


def opinion(
    check: str,
    concern: Concern,
    problem: str | None,
    agent: str,
    confidence: float,
    threshold: float,
) -> Finding:
    """A critic's finding. A problem that it is less sure of than the threshold is a warning."""
    severity = Severity.ERROR if confidence >= threshold else Severity.WARNING
    finding = verdict(check, concern, problem, severity=severity, agent=agent)
    return replace(finding, confidence=confidence)


def not_run(check: str, why: str, agent: str = CODE) -> Finding:
    return Finding(check, Concern.STYLE, Outcome.NOT_RUN, Severity.INFO, f"Not run: {why}", agent)
