"""The form that chooses provisions and starts a run on them."""

from decimal import Decimal
from typing import Any

from django import forms
from django.utils.functional import lazy
from django.utils.translation import gettext, gettext_lazy

from generation.brief import BUILT_IN_FOCUSES, Brief
from generation.config import AgentConfig
from generation.drafts import RULES
from generation.models import ModelConfiguration, WriterFocus
from generation.questions.types import DEFAULT_TYPE, TYPES
from generation.runs.budget import Budget
from generation.runs.site_setup import site_brief, site_config
from generation.runs.starting import MAX_COUNT
from regulations.models import Chunk, Edition
from review.pages.language_choices import language_choices
from review.stored_names import as_label
from review.words import Words

_MIXES = {
    "": (gettext_lazy("As the writers see fit"), {}),
    "easier": (gettext_lazy("Mostly easy"), {"easy": 3, "medium": 2}),
    "even": (gettext_lazy("Easy, medium and hard alike"), {"easy": 1, "medium": 1, "hard": 1}),
    "exam": (gettext_lazy("Half medium, as in an exam"), {"easy": 1, "medium": 2, "hard": 1}),
    "harder": (gettext_lazy("Mostly hard"), {"medium": 2, "hard": 3}),
}
# Marks a configuration's name among the models.
_NAMED = "configuration:"
_WISHES = ("language", "audience", "instructions", "syllabus", "examples", "types", "focuses")


class BudgetField(forms.DecimalField):
    def __init__(self) -> None:
        label = gettext_lazy("Budget in dollars (optional)")
        super().__init__(required=False, label=label, min_value=Decimal("0.01"), decimal_places=2)


class TokenBudgetField(forms.IntegerField):
    def __init__(self) -> None:
        super().__init__(
            required=False,
            label=gettext_lazy("Budget in tokens (optional)"),
            help_text=gettext_lazy("for a model with no known price"),
            min_value=1,
        )


def budget_in(form: forms.Form) -> Budget:
    return Budget(form.cleaned_data["budget"], form.cleaned_data["token_budget"])


class ModelsField(forms.ChoiceField):
    """Those models, and every named configuration. Gives a `model` or a `configuration`."""

    default_error_messages = {
        "invalid_choice": gettext_lazy("That choice of models is gone; make another.")
    }

    def __init__(self, label: str, models: list[tuple[str, str]]) -> None:
        named = [(_NAMED + each.name, each.name) for each in ModelConfiguration.objects.all()]
        groups = [(gettext("Model configurations"), named)] if named else []
        super().__init__(required=False, label=label, choices=[*models, *groups])

    def clean(self, value: Any) -> dict[str, str]:
        chosen = super().clean(value)
        is_named = chosen.startswith(_NAMED)
        return {"configuration": chosen.removeprefix(_NAMED)} if is_named else {"model": chosen}


def _text(label: Words, help_text: Words) -> forms.CharField:
    widget = forms.Textarea({"rows": 2})
    return forms.CharField(required=False, label=label, help_text=help_text, widget=widget)


def _boxes(label: Words, names: list[str], ticked: list[str]) -> forms.MultipleChoiceField:
    choices = [(name, lazy(as_label, str)(name)) for name in names]
    return forms.MultipleChoiceField(
        required=False,
        label=label,
        choices=choices,
        initial=ticked,
        widget=forms.CheckboxSelectMultiple,
    )


class RunForm(forms.Form):
    count = forms.IntegerField(
        required=False,
        min_value=1,
        max_value=MAX_COUNT,
        label=gettext_lazy("Number of questions (optional)"),
    )
    budget = BudgetField()
    token_budget = TokenBudgetField()
    audience = _text(gettext_lazy("Audience"), gettext_lazy("who will take them"))
    difficulty = forms.ChoiceField(
        required=False,
        label=gettext_lazy("Difficulty"),
        choices=[(k, label) for k, (label, _) in _MIXES.items()],
    )
    language = forms.ChoiceField(
        required=False,
        label=gettext_lazy("Language"),
        choices=lambda: [("", gettext_lazy("The law’s own")), *language_choices()],
    )
    types = _boxes(gettext_lazy("Types"), list(TYPES), [DEFAULT_TYPE])
    instructions = _text(
        gettext_lazy("Instructions"), gettext_lazy("added to the house instructions")
    )
    syllabus = _text(gettext_lazy("Syllabus"), gettext_lazy("what the audience is taught"))
    examples = _text(gettext_lazy("Example questions"), gettext_lazy("whose style to follow"))
    profile = forms.ChoiceField(
        required=False,
        label=gettext_lazy("Critics"),
        choices=[
            ("rigorous", gettext_lazy("Rigorous: every critic")),
            ("fast", gettext_lazy("Fast: validator and judge")),
        ],
    )

    def __init__(self, edition: Edition, data: Any = None) -> None:
        super().__init__(data)
        self.fields["provisions"] = forms.ModelMultipleChoiceField(
            edition.chunks.exclude(units=[]).exclude(provision__excluded=True),
            to_field_name="label",
            label=gettext("Provisions"),
            error_messages={
                "required": gettext("Tick at least one provision."),
                "invalid_choice": gettext("%(value)s is excluded, or has no text."),
            },
        )
        choices = model_choices(site_config(), gettext("Rule-based (no model, no cost)"))
        self.fields["model"] = ModelsField(gettext("Written by"), choices)
        focuses = [*BUILT_IN_FOCUSES, *WriterFocus.objects.values_list("name", flat=True)]
        self.fields["focuses"] = _boxes(gettext("Writers"), focuses, site_brief().focus_names)

    def main_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in ("model", "count", "budget")]

    def further_fields(self) -> list[forms.BoundField]:
        names = "audience types difficulty language focuses instructions syllabus examples profile"
        return [self[name] for name in (*names.split(), "token_budget")]

    def chunks(self) -> list[Chunk]:
        return list(self.cleaned_data["provisions"])

    def config(self) -> AgentConfig:
        return site_config(profile=self.cleaned_data["profile"], **self.cleaned_data["model"])

    def brief(self) -> Brief:
        data = self.cleaned_data
        return site_brief(
            difficulty_mix=_MIXES[data["difficulty"]][1], **{n: data[n] for n in _WISHES}
        )


def model_choices(config: AgentConfig, no_model: str) -> list[tuple[str, str]]:
    if config.configuration:
        default = gettext("The default: %(name)s") % {"name": config.configuration}
        others = [(RULES, no_model)]
    elif config.is_rule_based:
        default, others = no_model, []
    else:
        default = ", ".join(dict.fromkeys(config.frozen()["models"].values()))
        others = [(RULES, no_model)]
    keyed = config.keyed_models()
    return [("", default), *((name, name) for name in keyed if name != default), *others]
