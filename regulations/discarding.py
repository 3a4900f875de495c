"""Takes back a text that was uploaded by mistake, while nothing rests on it."""

from functools import partial

from django.db import transaction
from django.db.models import ProtectedError, QuerySet
from django.utils.translation import gettext

from regulations import editions, kept_files
from regulations.models import Chunk, Edition
from regulations.refusals import Conflict


@transaction.atomic
def discard(edition: Edition, *, keep_file: bool = False) -> None:
    editions.lock(edition)
    if edition.is_current:
        raise Conflict(gettext("The current text cannot be discarded."))
    provisions = edition.regulation.provisions
    try:
        # The one way that chunks go, so not by their manager. What is on record protects them.
        QuerySet(Chunk).filter(edition=edition).delete()
        Edition.objects.filter(pk=edition.pk).delete()
    except ProtectedError:
        raise Conflict(
            gettext(
                "This text is part of the record: it was current, or had a date, a run or an audit."
            )
        ) from None
    provisions.filter(chunks=None).delete()
    if not keep_file:
        transaction.on_commit(partial(kept_files.delete_if_unused, edition.sha256))
