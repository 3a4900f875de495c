"""What editors set without touching code."""

from typing import Self

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext, gettext_lazy

from generation.brief import MAX_LENGTHS
from generation.config import ROLES, AgentConfig
from generation.drafts import RULES

_SHARE = [MinValueValidator(0.0), MaxValueValidator(1.0)]


class PipelineSettings(models.Model):
    """One row. A run takes a copy when it starts."""

    max_rounds = models.PositiveSmallIntegerField(
        gettext_lazy("rounds of refinement"),
        default=AgentConfig.max_rounds,
        validators=[MaxValueValidator(5)],
        help_text=gettext_lazy("How often a question may go back to the refiner."),
    )
    min_validation_score = models.PositiveSmallIntegerField(
        gettext_lazy("lowest validator’s score"),
        default=AgentConfig.min_validation_score,
        validators=[MaxValueValidator(10)],
        help_text=gettext_lazy("Out of 10."),
    )
    validator_threshold = models.FloatField(
        default=AgentConfig.validator_threshold,
        validators=_SHARE,
        help_text=gettext_lazy(
            "The confidence, from 0 to 1, below which a fault it finds is only a warning."
        ),
    )
    fact_check_threshold = models.FloatField(
        default=AgentConfig.fact_check_threshold,
        validators=_SHARE,
        help_text=gettext_lazy("The same, for the fact checker’s disagreement with the key."),
    )
    gameable_threshold = models.FloatField(
        default=AgentConfig.gameable_threshold,
        validators=_SHARE,
        help_text=gettext_lazy("The same, for the grader’s verdict that no knowledge is needed."),
    )
    web_search = models.BooleanField(
        default=False,
        help_text=gettext_lazy(
            "Let the fact checker search the web for claims beyond the law. Costs extra."
        ),
    )
    house_instructions = models.TextField(
        blank=True,
        max_length=MAX_LENGTHS["instructions"] // 2,
        help_text=gettext_lazy("Given to every writer, such as “Use British spelling.”"),
    )

    class Meta:
        verbose_name = verbose_name_plural = gettext_lazy("pipeline settings")

    def __str__(self) -> str:
        return gettext("Pipeline settings")

    @classmethod
    def current(cls) -> Self:
        return cls.objects.first() or cls()


class WriterFocus(models.Model):
    """A further writer, beside the conceptual and the practical one."""

    name = models.SlugField(
        max_length=40,
        unique=True,
        help_text=gettext_lazy("One word or hyphenated words, such as “exceptions”."),
    )
    instructions = models.TextField(
        max_length=4000, help_text=gettext_lazy("What its questions should test.")
    )
    is_default = models.BooleanField(
        gettext_lazy("in every run"),
        default=True,
        help_text=gettext_lazy(
            "Otherwise it writes only when a run names it. Each focus adds to a run’s cost."
        ),
    )

    class Meta:
        ordering = ["name"]
        verbose_name_plural = gettext_lazy("writer focuses")

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        self.name = self.name.lower()
        if self.name in (*ROLES, RULES):
            raise ValidationError(
                {"name": gettext("That is the name of a built-in role; choose another.")}
            )
