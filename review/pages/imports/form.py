from django import forms
from django.utils.translation import gettext_lazy, gettext_noop

from regulations.models import Regulation
from review.formats.reading import READERS
from review.pages.language_choices import language_choices

# The readers cannot mark their own titles.
gettext_noop("Question pool")
gettext_noop("QTI 2 or 3")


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
        choices=lambda: [("", gettext_lazy("Tell from the file")), *language_choices()],
    )
    format = forms.ChoiceField(
        required=False,
        label=gettext_lazy("Format"),
        choices=[
            ("", gettext_lazy("Tell from the file")),
            *(
                (name, gettext_lazy(READERS[name][0]))
                for name in sorted(READERS, key=READERS.__getitem__)
            ),
        ],
    )
