from review.models.amendments import EditionEvent, Effect
from review.models.chores import Chore
from review.models.exports import Export, ExportPart
from review.models.imports import Import, Origin
from review.models.inbox import Assignment, InboxItem, ReviewerSettings, Skip, Tag
from review.models.record import ApprovalRule, BankChange, OwnAnswer, Review, standing

__all__ = [
    "ApprovalRule",
    "Assignment",
    "BankChange",
    "Chore",
    "EditionEvent",
    "Effect",
    "Export",
    "ExportPart",
    "Import",
    "InboxItem",
    "Origin",
    "OwnAnswer",
    "Review",
    "ReviewerSettings",
    "Skip",
    "Tag",
    "standing",
]
