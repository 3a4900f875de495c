"""What each bulk action asks for, and how it tells of what it did."""

from collections.abc import Sequence
from operator import itemgetter
from typing import Any, ClassVar

from django import forms
from django.contrib.auth.models import User
from django.utils.translation import gettext, gettext_lazy

from generation.models import QuestionDraft
from generation.runs.budget import Budget, dollars
from generation.runs.translating import estimate_translation
from regulations.language import NAMES
from review import assignments, bulk, permissions
from review.deciding import MAX_COMMENT_LENGTH, Seen
from review.filtering import NOBODY
from review.models import Review
from review.pages.common import REFUSALS
from review.pages.listing import translating
from review.people import name_on_record


def _comment(help_text: str) -> forms.CharField:
    return forms.CharField(
        required=False,
        max_length=MAX_COMMENT_LENGTH,
        help_text=help_text,
        widget=forms.Textarea({"rows": 2}),
    )


class BulkForm(forms.Form):
    verb: ClassVar[Any]
    past: ClassVar[Any]
    advice: ClassVar[Any]
    permission = permissions.REVIEW
    limit = bulk.MAX_LABELLED
    statuses: Sequence[str] = QuestionDraft.Status.values

    def perform(self, seen: Sequence[Seen], user: User) -> bulk.Report:
        raise NotImplementedError

    def suits(self, question: QuestionDraft) -> bool:
        return question.status in self.statuses

    def price(self, count: int) -> str:
        """A sentence, for an action that spends."""
        return ""


class AcceptForm(BulkForm):
    verb, past, limit = "Accept", "Accepted", bulk.MAX_DECISIONS
    statuses = bulk.ACCEPTABLE
    advice = (
        "The record will show each of these as accepted in bulk, under your name. Where two "
        "approvals are required, this is one of them. You can undo it from the list."
    )
    comment = _comment("optional; it goes on the record of each")

    def perform(self, seen: Sequence[Seen], user: User) -> bulk.Report:
        return bulk.accept(seen, user, self.cleaned_data["comment"])


class RejectForm(BulkForm):
    verb, past, limit = "Reject", "Rejected", bulk.MAX_DECISIONS
    statuses = bulk.REJECTABLE
    advice = (
        "The record will show each of these as rejected in bulk, under your name. "
        "You can undo it from the list."
    )
    reason = forms.ChoiceField(choices=[("", "Choose a reason"), *Review.Reason.choices])
    comment = _comment("needed for another reason")

    def perform(self, seen: Sequence[Seen], user: User) -> bulk.Report:
        return bulk.reject(seen, user, self.cleaned_data["comment"], self.cleaned_data["reason"])


class TagForm(BulkForm):
    verb, past = "Tag", "Tagged"
    advice = "They keep the tags that they have. Everyone on the team sees the same tags."
    tags = forms.CharField(
        help_text="separated by commas",
        widget=forms.TextInput({"list": "known-tags", "autocomplete": "off"}),
    )

    def perform(self, seen: Sequence[Seen], user: User) -> bulk.Report:
        return bulk.tag(seen, self.cleaned_data["tags"])


class UntagForm(TagForm):
    verb, past = "Untag", "Untagged"
    advice = "They lose the tags that you name, and keep the others."

    def perform(self, seen: Sequence[Seen], user: User) -> bulk.Report:
        return bulk.untag(seen, self.cleaned_data["tags"])


class AssignForm(BulkForm):
    verb, past, permission = "Assign", "Assigned", permissions.MANAGE_REVIEWS
    advice = "The inbox hands an assigned question only to its assignee. This overrides the rules."

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.people = {user.username: user for user in assignments.reviewers()}
        choices = {"": "Choose a reviewer", NOBODY: "Nobody: anyone may take them"}
        choices |= {name: name_on_record(user) for name, user in self.people.items()}
        self.fields["assignee"] = forms.ChoiceField(label="To", choices=choices)

    def perform(self, seen: Sequence[Seen], user: User) -> bulk.Report:
        return bulk.assign(seen, self.people.get(self.cleaned_data["assignee"]))


class TranslateForm(BulkForm):
    verb, past = gettext_lazy("Translate"), gettext_lazy("Started translating")
    permission, limit = permissions.START_RUNS, bulk.MAX_DECISIONS
    statuses = (QuestionDraft.Status.ACCEPTED,)
    advice = gettext_lazy(
        "A model translates each, and the translation waits in the inbox beside its original. "
        "A question that has one in that language is skipped."
    )
    language = forms.ChoiceField(
        label=gettext_lazy("Into"),
        choices=[
            ("", gettext_lazy("Choose a language")),
            *sorted(NAMES.items(), key=itemgetter(1)),
        ],
    )
    budget_usd = forms.DecimalField(
        required=False,
        label=gettext_lazy("Budget in dollars"),
        help_text=gettext_lazy("optional; translating pauses there"),
    )

    def perform(self, seen: Sequence[Seen], user: User) -> bulk.Report:
        budget = Budget(self.cleaned_data["budget_usd"])
        return translating.translate(seen, self.cleaned_data["language"], user, budget)

    def suits(self, question: QuestionDraft) -> bool:
        return super().suits(question) and not question.original_id

    def price(self, count: int) -> str:
        try:
            cost = estimate_translation(count)
        except REFUSALS as refusal:
            return str(refusal)
        if cost is None:
            return gettext("The cost is unknown: no model is set up, or it has no known price.")
        return gettext("If none is skipped, this costs about %(cost)s.") % {"cost": dollars(cost)}


FORMS: dict[str, type[BulkForm]] = {
    "accept": AcceptForm,
    "reject": RejectForm,
    "tag": TagForm,
    "untag": UntagForm,
    "assign": AssignForm,
    "translate": TranslateForm,
}


def forms_for(user: User) -> dict[str, str]:
    """The name and verb of each action that they may take."""
    return {name: form.verb for name, form in FORMS.items() if user.has_perm(form.permission)}
