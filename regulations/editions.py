"""Finds editions, compares them, and makes one current, now or from a date."""

from datetime import date
from functools import lru_cache
from typing import Any
from uuid import UUID

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Case, OuterRef, QuerySet, Subquery, When
from django.utils import timezone, translation
from django.utils.formats import date_format
from django.utils.translation import gettext

from regulations.comparison import doubts
from regulations.comparison.provisions import Comparison, compare
from regulations.models import Chunk, Edition, Provision, Regulation
from regulations.refusals import Conflict, NotFound
from regulations.signals import edition_became_current


def find_regulation(slug: str) -> Regulation:
    regulation = Regulation.objects.filter(slug=slug).first() if slug.isprintable() else None
    if regulation is None:
        known = ", ".join(Regulation.objects.order_by("slug").values_list("slug", flat=True)[:10])
        problem = (
            gettext("There is no regulation %(slug)r. Stored: %(known)s.")
            if known
            else gettext("There is no regulation %(slug)r.")
        )
        raise NotFound(problem % {"slug": slug, "known": known})
    return regulation


def current_edition(regulation: Regulation, language: str | None = None) -> Edition:
    """In that language, or else in the one that the regulation was first uploaded in."""
    apply_due_dates()
    editions = list(regulation.editions.all())
    wanted = language or editions[0].language
    for edition in editions:
        if edition.is_current and edition.language == wanted:
            return edition
    raise NotFound(
        gettext("%(slug)s has no text in the language %(language)r.")
        % {"slug": regulation.slug, "language": wanted}
    )


def current_texts() -> QuerySet[Edition]:
    """A text in the language that its regulation was first uploaded in comes before the others."""
    first = Edition.objects.filter(regulation=OuterRef("regulation")).values("language")[:1]
    rank = Case(When(language=Subquery(first), then=0), default=1)
    return Edition.objects.filter(is_current=True).order_by(rank, "pk")


def closest_edition(regulation: Regulation, language: str | None) -> Edition:
    """The current text in that language if there is one, and otherwise the first language's."""
    has_it = regulation.editions.filter(language=language or "", is_current=True).exists()
    return current_edition(regulation, language if has_it else None)


def current_beside(edition: Edition) -> Edition | None:
    """The current text in this one's language. There is none if the only one is in doubt."""
    siblings = Edition.objects.filter(regulation=edition.regulation_id, language=edition.language)
    return siblings.filter(is_current=True).first()


def comparison(old: Edition | None, new: Edition) -> Comparison:
    return _comparison(old.uid if old else None, new.uid)


@lru_cache(maxsize=4)
def _comparison(old: UUID | None, new: UUID) -> Comparison:
    """Chunks never change, so neither does this."""
    texts = [Chunk.objects.filter(edition__uid=uid) if uid else [] for uid in (old, new)]
    return compare(*([chunk.parsed() for chunk in chunks] for chunks in texts))


def cautions(edition: Edition) -> list[str]:
    """What staff should know before this text replaces the current one, apart from its doubt."""
    current = current_beside(edition)
    if current is None or current == edition:
        return []
    found = []
    # One format gives the day of adoption and another that of publication, for the same words.
    differs = not edition.doubt and comparison(current, edition).changed
    if differs and edition.date and current.date and edition.date < current.date:
        found.append(
            gettext("It is older than the current text: %(day)s against %(current)s.")
            % {
                "day": date_format(edition.date, "j F Y"),
                "current": date_format(current.date, "j F Y"),
            }
        )
    if any("cut off" in warning for warning in edition.warnings):
        found.append(gettext("The file is cut off, so whatever it lacks would count as repealed."))
    elif not edition.doubt and (ending := doubts.lost_ending(comparison(current, edition))):
        found.append(ending)
    return found


@transaction.atomic
def make_current(
    edition: Edition, user: User | None = None, *, same_act: bool = False, due: date | None = None
) -> None:
    """`same_act` answers the edition's doubt. `due` is the date that brought this about."""
    lock(edition)
    if edition.is_current:
        return
    check_doubt(edition, same_act)
    previous = current_beside(edition)
    if previous:
        previous.is_current = False
        previous.save(update_fields=["is_current"])
        _relabel_provisions(previous, edition)
        _follow_identifier(previous, edition)
    doubt = edition.doubt
    edition.is_current, edition.current_from, edition.doubt = True, None, ""
    edition.save(update_fields=["is_current", "current_from", "doubt"])
    # What the receivers write goes on the record, whoever's request brought this about.
    with translation.override(None):
        edition_became_current.send(
            Edition, edition=edition, previous=previous, user=user, due=due, doubt=doubt
        )


def apply_due_dates(**_: Any) -> None:
    """Workers call this, and so does whatever hands out questions, since no worker may be up."""
    due = Edition.objects.filter(current_from__lte=timezone.localdate())
    for edition in due.order_by("current_from", "pk"):
        with transaction.atomic():
            lock(edition)
            if (day := edition.current_from) and day <= timezone.localdate():
                # Whoever set the date has answered any doubt.
                make_current(edition, same_act=True, due=day)
                Edition.objects.filter(pk=edition.pk).update(current_from=None)


def check_doubt(edition: Edition, same_act: bool) -> None:
    if edition.doubt and not same_act:
        raise Conflict(
            gettext(
                "%(file)s seems to be another act, so it has replaced nothing. "
                "%(doubt)s Confirm that it is the same act to go on."
            )
            % {"file": edition.file_name, "doubt": edition.doubt}
        )


def lock(edition: Edition) -> None:
    """Holds the regulation until commit, and reads the edition's state afresh."""
    Regulation.objects.select_for_update(no_key=True).get(pk=edition.regulation_id)
    edition.refresh_from_db(fields=["is_current", "current_from", "doubt"])


def _follow_identifier(previous: Edition, edition: Edition) -> None:
    """An act that was replaced under a new number is amended under that number from then on."""
    if edition.identifier not in ("", previous.identifier):
        Regulation.objects.filter(pk=edition.regulation_id, identifier=previous.identifier).update(
            title=edition.title, identifier=edition.identifier
        )


def _relabel_provisions(previous: Edition, edition: Edition) -> None:
    before = dict(previous.chunks.values_list("provision", "label"))
    moved = [
        Provision(pk=provision, label=label)
        for provision, label in edition.chunks.values_list("provision", "label")
        if before.get(provision, label) != label
    ]
    Provision.objects.bulk_update(moved, ["label"], batch_size=500)
