"""Named choices of a model for each role. Keys stay in the environment."""

import re
from typing import Any, Self

from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.db.models.functions import Lower
from django.utils.translation import gettext, gettext_lazy

from generation import environment
from generation.config import NO_FALLBACK, ROLES, WRITERS, parse_fallback, role_arguments
from generation.environment import ConfigError
from generation.model_choice import MAX_NAME_LENGTH, ModelChoice
from generation.providers.registry import PROVIDERS

# The prefixes that providers give their keys, or a long unbroken run of letters and digits.
_LIKE_A_KEY = re.compile(
    r"(?<![A-Za-z0-9])(?:sk-[\w-]{12,}|AIza[\w-]{20,}|(?=[A-Za-z]*\d)[A-Za-z0-9]{32,})"
)
_SHORTEST_KEY = 12
FALLBACK_FIELDS = ("every_role_fallback", *(f"{role}_fallback" for role in ROLES))


def _model_field(label: Any, help_text: Any) -> "models.CharField[str, str]":
    return models.CharField(label, max_length=MAX_NAME_LENGTH, blank=True, help_text=help_text)


class ModelConfiguration(models.Model):
    """A run copies the models and the name when it starts, and never looks here again."""

    name = models.CharField(
        max_length=60,
        help_text=gettext_lazy("Such as “Cheap drafts” or “Final exam”."),
    )
    description = models.CharField(
        max_length=200,
        blank=True,
        help_text=gettext_lazy("When to use it."),
    )
    is_default = models.BooleanField(
        gettext_lazy("default"),
        default=False,
        help_text=gettext_lazy("Used by every run that names no model."),
    )
    # Despite its name, the first choice.
    fallback = _model_field(
        gettext_lazy("model"),
        gettext_lazy("As provider:model. Every role left empty below uses it."),
    )

    conceptual = _model_field(
        gettext_lazy("conceptual writer"), gettext_lazy("Also writes for any added writer focus.")
    )
    practical = _model_field(
        gettext_lazy("practical writer"),
        gettext_lazy("Writes questions that apply the law to a case."),
    )
    validator = _model_field(
        gettext_lazy("validator"), gettext_lazy("Checks that a question is clear and well made.")
    )
    fact_checker = _model_field(
        gettext_lazy("fact checker"), gettext_lazy("Answers from the law, without seeing the key.")
    )
    lazy_student = _model_field(
        gettext_lazy("lazy student"), gettext_lazy("Tries to answer without the law.")
    )
    grader = _model_field(
        gettext_lazy("grader"),
        gettext_lazy("Decides whether the lazy student needed any knowledge."),
    )
    refiner = _model_field(gettext_lazy("refiner"), gettext_lazy("Mends what the critics found."))
    judge = _model_field(
        gettext_lazy("judge"), gettext_lazy("Chooses which questions reach the inbox.")
    )

    every_role_fallback = _model_field(
        gettext_lazy("fallback model"),
        gettext_lazy("Answers when a role’s own model cannot. “none” switches it off."),
    )
    conceptual_fallback = _model_field(gettext_lazy("conceptual writer’s fallback"), "")
    practical_fallback = _model_field(gettext_lazy("practical writer’s fallback"), "")
    validator_fallback = _model_field(gettext_lazy("validator’s fallback"), "")
    fact_checker_fallback = _model_field(gettext_lazy("fact checker’s fallback"), "")
    lazy_student_fallback = _model_field(gettext_lazy("lazy student’s fallback"), "")
    grader_fallback = _model_field(gettext_lazy("grader’s fallback"), "")
    refiner_fallback = _model_field(gettext_lazy("refiner’s fallback"), "")
    judge_fallback = _model_field(gettext_lazy("judge’s fallback"), "")

    class Meta:
        ordering = [Lower("name")]
        constraints = [
            models.UniqueConstraint(
                Lower("name"),
                name="one_configuration_per_name",
                violation_error_message=gettext_lazy("Another configuration has this name."),
            )
        ]

    def __str__(self) -> str:
        return self.name

    @transaction.atomic
    def save(self, *args: Any, **kwargs: Any) -> None:
        if self.is_default:
            # Every row, so that two editors who each choose a default take turns.
            ModelConfiguration.objects.update(is_default=False)
        super().save(*args, **kwargs)

    @classmethod
    def default(cls) -> Self | None:
        return cls.objects.filter(is_default=True).first()

    def by_role(self) -> dict[str, str]:
        return {role: getattr(self, role) or self.fallback for role in ROLES}

    def fallbacks(self) -> dict[str, str]:
        """For the roles that it names one for, which may be "none"."""
        named = {r: getattr(self, f"{r}_fallback") or self.every_role_fallback for r in ROLES}
        return {role: name for role, name in named.items() if name}

    def arguments(self) -> dict[str, Any]:
        """For `AgentConfig`."""
        chosen = {"configuration": self.name, "fallback_models": self.fallbacks()}
        return chosen | role_arguments(self.by_role())

    def clean(self) -> None:
        errors = {}
        for name in ("name", "description", "fallback", *ROLES, *FALLBACK_FIELDS):
            value = getattr(self, name)
            if looks_like_a_key(value):
                errors[name] = gettext(
                    "That looks like an API key. Keys go in the environment, not here."
                )
            elif value and name not in ("name", "description"):
                parse = parse_fallback if name in FALLBACK_FIELDS else ModelChoice.parse
                try:
                    setattr(self, name, str(parse(value) or NO_FALLBACK))
                except ConfigError as error:
                    errors[name] = str(error)
        if errors := errors or self._gaps():
            raise ValidationError(errors)

    def _gaps(self) -> dict[str, str]:
        chosen = self.by_role()
        if not all(chosen.values()):
            return {"fallback": gettext("Name a model here, or one for every role below.")}
        if len({ModelChoice.parse(chosen[role]).is_model for role in WRITERS}) > 1:
            return {WRITERS[0]: gettext("Both writers must be models, or both must be “rules”.")}
        return {}


def looks_like_a_key(text: str) -> bool:
    variables = (name for info in PROVIDERS.values() for name in info.key_variables)
    keys = (key.strip() for name in variables for key in environment.text(name).split(","))
    return bool(_LIKE_A_KEY.search(text)) or any(
        len(key) >= _SHORTEST_KEY and key in text for key in keys
    )
