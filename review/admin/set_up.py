from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext, gettext_lazy, override
from unfold.admin import ModelAdmin

from generation.config import CRITICS, ROLES, WRITERS, AgentConfig
from generation.drafts import RULES
from generation.models import ModelConfiguration, PipelineSettings, WriterFocus
from generation.models.configurations import FALLBACK_FIELDS, looks_like_a_key
from generation.runs.reports import roles_by_model
from review import permissions
from review.admin.labels import label_fields, label_model
from review.stored_names import in_words

label_model(
    ModelConfiguration, gettext_lazy("model configuration"), gettext_lazy("model configurations")
)
label_fields(ModelConfiguration, name=gettext_lazy("name"), description=gettext_lazy("description"))
label_model(WriterFocus, gettext_lazy("writer focus"), gettext_lazy("writer focuses"))
label_fields(WriterFocus, name=gettext_lazy("name"), instructions=gettext_lazy("instructions"))
label_fields(
    PipelineSettings,
    validator_threshold=gettext_lazy("validator threshold"),
    fact_check_threshold=gettext_lazy("fact check threshold"),
    gameable_threshold=gettext_lazy("gameable threshold"),
    web_search=gettext_lazy("web search"),
    house_instructions=gettext_lazy("house instructions"),
)


class SetUpAdmin(ModelAdmin):
    """What editors may change."""

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(permissions.SET_UP_PIPELINE)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission


@admin.register(WriterFocus)
class WriterFocusAdmin(SetUpAdmin):
    list_display = ["name", "instructions", "is_default"]


class ConfigurationForm(forms.ModelForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        hints = {
            "fallback": "provider:model",
            FALLBACK_FIELDS[0]: gettext("The environment’s, if any"),
        }
        for name in ("fallback", *ROLES, *FALLBACK_FIELDS):
            hint = hints.get(name, gettext("The model above"))
            self.fields[name].widget.attrs.update(
                list="model-names", placeholder=hint, spellcheck="false"
            )

    def full_clean(self) -> None:
        super().full_clean()
        # A key that was pasted by mistake is not sent back in the page.
        self.data = {
            name: "" if name in self.errors and looks_like_a_key(value) else value
            for name, value in self.data.items()
        }


@admin.register(ModelConfiguration)
class ModelConfigurationAdmin(SetUpAdmin):
    form = ConfigurationForm
    change_list_template = "review/runs/configurations.html"
    change_form_after_template = "review/runs/model_names.html"
    list_display = ["name", "description", "models", "state"]
    empty_value_display = ""
    actions = None
    fieldsets = [
        (None, {"fields": [("name", "description"), "fallback", "is_default"]}),
        (gettext_lazy("Writers"), {"fields": [WRITERS, "refiner"]}),
        (
            gettext_lazy("Critics"),
            {
                "description": gettext_lazy(
                    "A model is lenient with its own kind of mistake, so critics do best on "
                    "another provider than the writers."
                ),
                "fields": [CRITICS[:2], CRITICS[2:4], CRITICS[4:]],
            },
        ),
        (
            gettext_lazy("Fallbacks"),
            {
                "description": gettext_lazy(
                    "When a role’s model is down, retired or out of quota, its fallback answers"
                    " until it is back. One on another provider helps most."
                ),
                "fields": [
                    FALLBACK_FIELDS[0],
                    *zip(FALLBACK_FIELDS[1::2], FALLBACK_FIELDS[2::2], strict=True),
                ],
            },
        ),
    ]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        in_use = (
            name for each in ModelConfiguration.objects.all() for name in each.by_role().values()
        )
        context["model_names"] = sorted({*AgentConfig(model=RULES).keyed_models(), *in_use, RULES})
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.display(description=gettext_lazy("Models"))
    def models(self, row: ModelConfiguration) -> str:
        lines = [(model, _listed(roles)) for model, roles in roles_by_model(row.by_role()).items()]
        lines += [
            (model, gettext("fallback for %(roles)s") % {"roles": _listed(roles)})
            for model, roles in roles_by_model(row.fallbacks()).items()
        ]
        return format_html_join("", '<div>{} <span class="qs-explanation">{}</span></div>', lines)

    @admin.display(description=gettext_lazy("State"))
    def state(self, row: ModelConfiguration) -> str:
        problem = AgentConfig(**row.arguments()).missing_setup()
        tags = [("warning", gettext("Not usable")) if problem else ("success", gettext("Ready"))]
        tags += [("info", gettext("Default"))] if row.is_default else []
        shown = format_html_join(" ", '<span class="qs-tag qs-{}">{}</span>', tags)
        return format_html('{}<div class="qs-explanation">{}</div>', shown, problem or "")


def _listed(roles: list[str]) -> str:
    return gettext("every role") if len(roles) == len(ROLES) else ", ".join(map(in_words, roles))


@admin.register(PipelineSettings)
class PipelineSettingsAdmin(SetUpAdmin):
    def changelist_view(self, request: HttpRequest, *_: Any, **__: Any) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        row, _created = PipelineSettings.objects.get_or_create(pk=1)
        return redirect("admin:generation_pipelinesettings_change", row.pk)

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        # The log keeps the row's name.
        with override(None):
            return super().log_change(request, obj, message)

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_delete_permission = has_add_permission
