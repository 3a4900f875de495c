"""The forms of the objectives. Each carries what its page showed, for `adjusting.adjust`."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID

from django import forms
from django.core import signing
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from regulations.refusals import Refused
from review.banks import limits
from review.banks.editing import Plan

_SALT = "objectives"


class ObjectiveForm(forms.Form):
    title = forms.CharField(label=gettext_lazy("Title"), max_length=limits.MAX_TITLE)
    target = forms.IntegerField(
        label=gettext_lazy("Target"), min_value=0, max_value=limits.MAX_QUESTIONS
    )

    def applied_to(self, plan: Plan) -> Plan:
        return replace(plan, title=self.cleaned_data["title"], target=self.cleaned_data["target"])


class RowForm(ObjectiveForm):
    remove = forms.BooleanField(label=gettext_lazy("Remove"), required=False)

    # A row that is to be removed need not be valid, which a browser cannot know.
    use_required_attribute = False


def packed(plans: Sequence[Plan]) -> str:
    rows = [[plan.title, plan.target, list(plan.sources), str(plan.uid)] for plan in plans]
    return signing.dumps(rows, salt=_SALT, compress=True)


def unpacked(text: str) -> list[Plan]:
    try:
        rows = signing.loads(text, salt=_SALT)
    except signing.BadSignature:
        raise Refused(_("The form was incomplete, so nothing was saved. Try again.")) from None
    return [
        Plan(title, target, dict.fromkeys(provisions, ""), UUID(uid))
        for title, target, provisions, uid in rows
    ]
