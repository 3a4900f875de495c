"""Who writes, and how much they may spend."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from generation.config import AgentConfig
from generation.runs.site_setup import site_config
from review.pages.run_form import BudgetField, ModelsField, TokenBudgetField, model_choices


class BudgetForm(forms.Form):
    budget = BudgetField()
    token_budget = TokenBudgetField()


class OrderForm(BudgetForm):
    def __init__(self, data: Any) -> None:
        super().__init__(data)
        choices = model_choices(site_config(), _("Rule-based (no model, no cost)"))
        self.fields["model"] = ModelsField(_("Written by"), choices)
        self.order_fields(["model"])

    def config(self) -> AgentConfig:
        """A mistyped budget does not keep the estimate from being shown."""
        self.is_valid()
        return site_config(**self.cleaned_data.get("model", {}))
