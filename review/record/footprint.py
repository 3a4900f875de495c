"""What the record holds in a person's name, which is why their account cannot be deleted."""

from typing import Any

from django.contrib.admin.utils import model_ngettext
from django.contrib.auth.models import User
from django.db.models import PROTECT, ManyToOneRel, Model
from django.utils.translation import ngettext_lazy

from generation.models import Revision
from review.models import ApprovalRule, EditionEvent, OwnAnswer, Review

_COUNTS: dict[type[Model], Any] = {
    Review: ngettext_lazy("%(number)s decision", "%(number)s decisions", "count"),
    Revision: ngettext_lazy("%(number)s revision", "%(number)s revisions", "count"),
    OwnAnswer: ngettext_lazy("%(number)s trial answer", "%(number)s trial answers", "count"),
    ApprovalRule: ngettext_lazy("%(number)s approval rule", "%(number)s approval rules", "count"),
    EditionEvent: ngettext_lazy(
        "%(number)s current-text change", "%(number)s current-text changes", "count"
    ),
}


def footprint(user: User) -> list[str]:
    """Such as "12 decisions". Only counts, since a list would show opinions that are blind."""
    found = []
    for link in User._meta.get_fields(include_hidden=True):
        if isinstance(link, ManyToOneRel) and link.on_delete is PROTECT:
            model = link.field.model
            if count := model._default_manager.filter(**{link.field.name: user}).count():
                found.append(_counted(model, count))
    return found


def _counted(model: type[Model], count: int) -> str:
    if model in _COUNTS:
        return str(_COUNTS[model] % {"count": count, "number": f"{count:,}"})
    return f"{count:,} {model_ngettext(model._meta, count)}"
