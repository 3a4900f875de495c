"""A bank's short name in commands and addresses."""

import itertools

from django.utils.text import slugify
from django.utils.translation import gettext as _

from regulations.refusals import Conflict
from regulations.slugs import MAX_SLUG_LENGTH, check_slug
from review.models import Bank

# The address of the form that makes a bank.
_RESERVED = "new"


def slug_for(name: str, asked_for: str = "") -> str:
    check_slug(asked_for)
    if asked_for and _is_taken(asked_for):
        raise Conflict(_("The short name %(slug)r is taken.") % {"slug": asked_for})
    base = asked_for or slugify(name)[: MAX_SLUG_LENGTH - 10].strip("-_") or "bank"
    slugs = itertools.chain([base], (f"{base}-{copy}" for copy in itertools.count(2)))
    return next(slug for slug in slugs if not _is_taken(slug))


def check_is_free(name: str, bank: Bank) -> None:
    """Two banks of one name could not be told apart in a list."""
    others = Bank.objects.exclude(slug=bank.slug).values_list("name", flat=True)
    if name.casefold() in map(str.casefold, others):
        raise Conflict(_("There is a bank called “%(name)s” already.") % {"name": name})


def _is_taken(slug: str) -> bool:
    return slug == _RESERVED or Bank.objects.filter(slug=slug).exists()
