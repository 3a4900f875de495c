"""The form that states a bank's goal."""

from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from regulations.models import Regulation
from review.banks import limits
from review.filtering import TYPE_NAMES
from review.models import Bank
from review.pages.language_choices import language_choices
from review.people import name_on_record

_USUAL_COUNT = 100


class _Paragraphs(forms.CharField):
    """Has no `maxlength`, with which a browser would cut pasted text short without a word."""

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {}

    def to_python(self, value: Any) -> str | None:
        return super().to_python(value and value.replace("\r\n", "\n"))


class _Person(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Any) -> str:
        return name_on_record(obj)


class TextsForm(forms.Form):
    regulations = forms.ModelMultipleChoiceField(
        Regulation.objects.order_by("title"),
        label=_("Regulations"),
        to_field_name="slug",
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": _("Choose at least one regulation.")},
    )
    language = forms.ChoiceField(label=_("Written in"), choices=language_choices)
    translations = forms.MultipleChoiceField(
        label=_("Translated into"),
        choices=language_choices,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def languages(self) -> list[str]:
        chosen = [self.cleaned_data["language"], *self.cleaned_data["translations"]]
        return list(dict.fromkeys(chosen))


class BankForm(TextsForm):
    name = forms.CharField(label=_("Name"), max_length=limits.MAX_NAME)
    audience = _Paragraphs(
        label=_("Audience"),
        max_length=limits.MAX_AUDIENCE,
        help_text=_("Who takes the questions, and what they do. The proposal starts from this."),
        widget=forms.Textarea({"rows": 2}),
    )
    syllabus = _Paragraphs(
        label=_("Syllabus (optional)"),
        max_length=limits.MAX_SYLLABUS,
        required=False,
        help_text=_("What they are taught, one topic on each line."),
        widget=forms.Textarea({"rows": 4}),
    )
    wanted = forms.IntegerField(
        label=_("Number of questions"),
        min_value=1,
        max_value=limits.MAX_QUESTIONS,
        help_text=_("In each language. A proposal shares it out as the objectives’ targets."),
    )
    types = forms.MultipleChoiceField(
        label=_("Types of question"),
        choices=TYPE_NAMES,
        required=False,
        help_text=_("With none ticked, they are the site’s usual ones."),
        widget=forms.CheckboxSelectMultiple,
    )
    owner = _Person(User.objects.none(), label=_("Owner"), required=False, empty_label=_("Nobody"))

    def __init__(self, data: Any, bank: Bank | None, user: User) -> None:
        super().__init__(data, initial=_stored(bank) if bank else _usual(user))
        people = Q(is_staff=True, is_active=True) | Q(pk=self.initial["owner"])
        owner = self.fields["owner"]
        assert isinstance(owner, _Person)
        owner.queryset = User.objects.filter(people).order_by("username")
        for field in self.fields.values():
            field.show_hidden_initial = bank is not None

    def goal(self) -> dict[str, Any]:
        """In the names that `editing.update_bank` takes."""
        names = ("name", "audience", "syllabus", "regulations", "wanted", "types", "owner")
        return {name: self.cleaned_data[name] for name in names} | {"languages": self.languages()}

    def changes(self) -> dict[str, Any]:
        """Against what the page showed, so that another editor's changes to the rest are kept."""
        changed = set(self.changed_data)
        if changed & {"language", "translations"}:
            changed.add("languages")
        return {name: value for name, value in self.goal().items() if name in changed}


def _stored(bank: Bank) -> dict[str, Any]:
    plain = ("name", "audience", "syllabus", "wanted", "types")
    return {name: getattr(bank, name) for name in plain} | {
        "regulations": sorted(bank.regulations.values_list("slug", flat=True)),
        "language": bank.first_language,
        "translations": bank.languages[1:],
        "owner": bank.owner_id,
    }


def _usual(user: User) -> dict[str, Any]:
    texts = list(Regulation.objects.order_by("editions").values_list("slug", "editions__language"))
    slugs = {slug for slug, _language in texts}
    return {
        "regulations": list(slugs) if len(slugs) == 1 else [],
        "language": texts[0][1] if texts else "en",
        "wanted": _USUAL_COUNT,
        "owner": user.pk,
    }
