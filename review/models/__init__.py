from review.models import filling, proposals, releases, watches  # noqa: F401
from review.models.amendments import EditionEvent, Effect, InheritedEffect
from review.models.banks import Bank, Objective, Placement, Source
from review.models.chores import Chore
from review.models.exports import Export, ExportPart
from review.models.imports import Import, Origin
from review.models.inbox import Assignment, InboxItem, ReviewerSettings, Skip, Tag
from review.models.record import ApprovalRule, BankChange, OwnAnswer, Review, standing

__all__ = [
    "ApprovalRule",
    "Assignment",
    "Bank",
    "BankChange",
    "Chore",
    "EditionEvent",
    "Effect",
    "Export",
    "ExportPart",
    "Import",
    "InboxItem",
    "InheritedEffect",
    "Objective",
    "Origin",
    "OwnAnswer",
    "Placement",
    "Review",
    "ReviewerSettings",
    "Skip",
    "Source",
    "Tag",
    "standing",
]
