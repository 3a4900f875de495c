"""What the record holds in a person's name, which is why their account cannot be deleted."""

from django.contrib.auth.models import User
from django.db.models import PROTECT, ManyToOneRel, Model

from generation.models import Revision
from regulations.plurals import counted
from review.models import ApprovalRule, EditionEvent, OwnAnswer, Review

_NOUNS: dict[type[Model], str] = {
    Review: "decision",
    Revision: "revision",
    OwnAnswer: "trial answer",
    ApprovalRule: "approval rule",
    EditionEvent: "current-text change",
}


def footprint(user: User) -> list[str]:
    """Such as "12 decisions". Only counts, since a list would show opinions that are blind."""
    found = []
    for link in User._meta.get_fields(include_hidden=True):
        if isinstance(link, ManyToOneRel) and link.on_delete is PROTECT:
            model = link.field.model
            if count := model._default_manager.filter(**{link.field.name: user}).count():
                found.append(counted(count, _NOUNS.get(model, str(model._meta.verbose_name))))
    return found
