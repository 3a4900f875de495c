from review.models.amendments import EditionEvent, Effect, InheritedEffect
from review.models.banks import Bank, Objective, Placement, Source
from review.models.chores import Chore
from review.models.exports import Export, ExportPart
from review.models.filling import Fill, FillRun
from review.models.imports import Import, Origin
from review.models.inbox import Assignment, InboxItem, ReviewerSettings, Skip, Tag
from review.models.proposals import Proposal
from review.models.record import ApprovalRule, BankChange, OwnAnswer, Review, standing
from review.models.releases import Release, ReleasedQuestion
from review.models.watches import Notice, SeenText, Watch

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
    "Fill",
    "FillRun",
    "Import",
    "InboxItem",
    "InheritedEffect",
    "Notice",
    "Objective",
    "Origin",
    "OwnAnswer",
    "Placement",
    "Proposal",
    "Release",
    "ReleasedQuestion",
    "Review",
    "ReviewerSettings",
    "SeenText",
    "Skip",
    "Source",
    "Tag",
    "Watch",
    "standing",
]
