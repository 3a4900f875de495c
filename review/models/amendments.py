from django.conf import settings
from django.db import models
from django.utils.formats import date_format
from django.utils.translation import gettext, gettext_lazy

from generation.models import Revision
from regulations.append_only import AppendOnly
from regulations.models import Edition
from review.models.record import Review


class EditionEvent(AppendOnly):
    """Who made an edition current, or set or cancelled its date."""

    class Action(models.TextChoices):
        MADE_CURRENT = "made_current"
        SCHEDULED = "scheduled"
        CANCELLED = "cancelled"

    edition = models.ForeignKey(Edition, models.PROTECT, related_name="events")
    action = models.CharField(max_length=16, choices=Action)
    # The text that it replaced.
    previous = models.ForeignKey(Edition, models.PROTECT, null=True, related_name="replacements")
    # The date that was set, was cancelled or fell due.
    day = models.DateField(null=True, blank=True)
    # The doubt that the person overruled.
    doubt = models.TextField(blank=True)
    # Both are empty for a command.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    user_name = models.TextField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        # Translators: this is the %(who)s of "Made current %(who)s" and the like.
        who = (
            gettext("by %(user_name)s") % {"user_name": self.user_name}
            if self.user_name
            else gettext("from the command line")
        )
        day = date_format(self.day, "j F Y") if self.day else ""
        if self.action == self.Action.SCHEDULED:
            return gettext("Set %(who)s to become current on %(day)s") % {"who": who, "day": day}
        if self.action == self.Action.CANCELLED:
            return gettext("The date of %(day)s was cancelled %(who)s") % {"day": day, "who": who}
        return (
            gettext("Became current as set %(who)s for %(day)s") % {"who": who, "day": day}
            if day
            else gettext("Made current %(who)s") % {"who": who}
        )


class Effect(models.Model):
    """What a change of the current text did to one revision."""

    class Outcome(models.TextChoices):
        OUTDATED = "outdated", gettext_lazy("Outdated")
        TO_CONFIRM = "to_confirm", gettext_lazy("To be confirmed")
        CARRIED_OVER = "carried_over", gettext_lazy("Carried over")

    event = models.ForeignKey(EditionEvent, models.PROTECT, related_name="effects")
    revision = models.ForeignKey(Revision, models.PROTECT, related_name="effects")
    outcome = models.CharField(max_length=16, choices=Outcome)
    # The text that the revision was last known to be true of, which the reasons start from.
    basis = models.ForeignKey(Edition, models.PROTECT, related_name="+")
    reasons = models.JSONField(default=list)
    # It was in the bank, or would have been but for an earlier amendment.
    was_approved = models.BooleanField()
    # The decision that confirmed it. Nothing else here ever changes.
    confirmation = models.ForeignKey(Review, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.get_outcome_display()}: {self.revision.stem}"

    @property
    def is_settled(self) -> bool:
        return self.outcome == self.Outcome.CARRIED_OVER or self.confirmation_id is not None


class InheritedEffect(models.Model):
    """What an amendment did to a question, as it bears on one revision of a variant of it."""

    effect = models.ForeignKey(Effect, models.PROTECT, related_name="heirs")
    revision = models.ForeignKey(Revision, models.PROTECT, related_name="inherited_effects")
    was_approved = models.BooleanField()
    # The decision on the variant that confirmed it. Nothing else here ever changes.
    confirmation = models.ForeignKey(Review, models.PROTECT, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Through its original: {self.revision.stem}"

    @property
    def is_settled(self) -> bool:
        is_carried_over = self.effect.outcome == Effect.Outcome.CARRIED_OVER
        return is_carried_over or self.confirmation_id is not None
