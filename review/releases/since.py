"""What has happened to a release's questions since it was signed. None of it alters them."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import translation
from django.utils.translation import ngettext

from regulations.editions import apply_due_dates
from review import inbox
from review.models import EditionEvent, Effect, InboxItem
from review.models.releases import Release, ReleasedQuestion
from review.releases import fates
from review.releases.fates import CORRECTED, GRAVE, OUTDATED, REWORDED, TO_CONFIRM, WITHDRAWN

STATES = (*GRAVE, REWORDED, TO_CONFIRM)


@dataclass
class Since:
    # By the question's key. One that stands as it was released is missing.
    states: dict[int, str] = field(default_factory=dict)
    # By id, when each of its texts of the law that is no longer current was replaced.
    replaced_editions: dict[str, datetime] = field(default_factory=dict)

    @property
    def counts(self) -> dict[str, int]:
        found = Counter(self.states.values())
        return {state: found[state] for state in STATES}

    @property
    def grave(self) -> set[int]:
        """The keys of those that are outdated, corrected or withdrawn."""
        return {pk for pk, state in self.states.items() if state in GRAVE}

    @property
    def is_grave(self) -> bool:
        return bool(self.grave)

    def sentences(self) -> list[str]:
        return [_sentence(state, count) for state, count in self.counts.items() if count]

    @property
    def warning(self) -> str:
        """In English and ASCII, for JSON, headers and commands."""
        with translation.override(None):
            return " ".join(self.sentences())


def of(release: Release) -> Since:
    return of_each([release])[release.pk]


def of_each(releases: Collection[Release]) -> dict[int, Since]:
    """By the release's key, with the same few queries for any number."""
    apply_due_dates()
    events = EditionEvent.objects.filter(previous__is_current=False)
    replaced = {str(uid): at for uid, at in events.values_list("previous__uid", "created_at")}
    found = {each.pk: Since({}, _replaced(each, replaced)) for each in releases}
    released = ReleasedQuestion.objects.filter(release__in=list(found))
    for release, pk in _doubted(released):
        found[release].states[pk] = TO_CONFIRM
    for release, pk, state in fates.of_changed(released):
        found[release].states[pk] = state
    return found


def _doubted(released: QuerySet[ReleasedQuestion]) -> Iterator[tuple[int, int]]:
    """Those flagged after the signing. An earlier flag is a shortfall that was acknowledged."""
    signed_at = OuterRef("release__signed_at")
    effects = fates.last_effects().filter(outcome=Effect.Outcome.TO_CONFIRM)
    amended = effects.filter(revision=OuterRef("revision"), event__created_at__gt=signed_at)
    items = inbox.open_items().filter(reason=InboxItem.Reason.ORIGINAL_CHANGED)
    left_behind = items.filter(question=OuterRef("question"), created_at__gt=signed_at)
    # The lists spare the database from asking about every question of every release.
    for found in (
        released.filter(Exists(amended), revision__in=effects.values("revision")),
        released.filter(Exists(left_behind), question__in=items.values("question")),
    ):
        yield from found.values_list("release", "question")


def _replaced(release: Release, replaced: dict[str, datetime]) -> dict[str, datetime]:
    own = [each["id"] for each in release.manifest["editions"] if each["was_current"]]
    return {uid: replaced[uid] for uid in own if uid in replaced}


def _sentence(state: str, count: int) -> str:
    sentences = {
        OUTDATED: ngettext(
            "%(count)d question of this release is outdated: the law has since been amended.",
            "%(count)d questions of this release are outdated: the law has since been amended.",
            count,
        ),
        CORRECTED: ngettext(
            "%(count)d question of this release has since been corrected: its key or options "
            "were changed.",
            "%(count)d questions of this release have since been corrected: their keys or options "
            "were changed.",
            count,
        ),
        WITHDRAWN: ngettext(
            "%(count)d question of this release has since been withdrawn.",
            "%(count)d questions of this release have since been withdrawn.",
            count,
        ),
        REWORDED: ngettext(
            "%(count)d question of this release has since been reworded.",
            "%(count)d questions of this release have since been reworded.",
            count,
        ),
        TO_CONFIRM: ngettext(
            "%(count)d question of this release waits to be confirmed after a later change.",
            "%(count)d questions of this release wait to be confirmed after a later change.",
            count,
        ),
    }
    return sentences[state] % {"count": count}
