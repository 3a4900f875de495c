from django import forms
from django.utils.translation import gettext_lazy

from regulations.models import Regulation
from review.formats.reading import READERS
from review.words import language_choices


class ImportForm(forms.Form):
    file = forms.FileField(label=gettext_lazy("File"), allow_empty_file=True)
    regulation = forms.ModelChoiceField(
        Regulation.objects.filter(editions__is_current=True).distinct().order_by("title"),
        to_field_name="slug",
        required=False,
        label=gettext_lazy("Regulation"),
        empty_label=gettext_lazy("None"),
    )
    language = forms.ChoiceField(
        required=False,
        label=gettext_lazy("Language"),
        choices=language_choices(gettext_lazy("Tell from the file")),
    )
    format = forms.ChoiceField(
        required=False,
        label=gettext_lazy("Format"),
        choices=[
            ("", gettext_lazy("Tell from the file")),
            *sorted(((name, title) for name, (title, _) in READERS.items()), key=lambda p: p[1]),
        ],
    )
