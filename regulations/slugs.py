"""A regulation's short name in commands and URLs."""

import itertools
import re

from django.db.models import Q
from django.utils.text import slugify
from django.utils.translation import gettext

from regulations import titles
from regulations.chunks import Document
from regulations.models import Regulation, Upload
from regulations.refusals import Refused

MAX_SLUG_LENGTH = 80


def check_slug(slug: str) -> None:
    if slug and not re.fullmatch(rf"[a-z0-9][a-z0-9_-]{{0,{MAX_SLUG_LENGTH - 1}}}", slug):
        raise Refused(
            gettext(
                "%(slug)r is not a slug: use up to %(length)s lower-case letters, "
                "digits and hyphens."
            )
            % {"slug": slug, "length": MAX_SLUG_LENGTH}
        )


def slug_for(document: Document, reserved: str = "") -> str:
    # Only an identifier shows that two files are the same act; a like title or name does not.
    for slug, identifier in Regulation.objects.order_by("pk").values_list("slug", "identifier"):
        if titles.is_same_act(identifier, document.identifier):
            return slug
    if reserved and not Regulation.objects.filter(slug=reserved).exists():
        return reserved
    return free_slug(document.identifier or document.title)


def free_slug(name: str) -> str:
    base = slugify(re.sub("[/:]", "-", name))[: MAX_SLUG_LENGTH - 10].strip("-_") or "regulation"
    slugs = itertools.chain([base], (f"{base}-{copy}" for copy in itertools.count(2)))
    return next(slug for slug in slugs if not _is_taken(slug))


def _is_taken(slug: str) -> bool:
    return (
        Regulation.objects.filter(slug=slug).exists()
        or Upload.objects.filter(Q(slug=slug) | Q(reserved_slug=slug)).exists()
    )
