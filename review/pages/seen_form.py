from django import forms

from generation.models import QuestionDraft
from review.deciding import Seen


class SeenForm(forms.Form):
    """Carries the question's state as the page showed it."""

    revision = forms.IntegerField(widget=forms.HiddenInput)
    status = forms.CharField(widget=forms.HiddenInput, required=False)
    edition = forms.CharField(widget=forms.HiddenInput, required=False)
    original_revision = forms.IntegerField(widget=forms.HiddenInput, required=False)
    comment = forms.CharField(required=False, widget=forms.Textarea({"rows": 2}))

    def seen(self, question: QuestionDraft) -> Seen:
        given = self.cleaned_data
        state = (given[name] for name in ("revision", "status", "edition", "original_revision"))
        return Seen(question.pk, *state)
