"""What has happened to a release's questions since it was signed. None of it alters them."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import translation
from django.utils.translation import ngettext

from generation.models import QuestionDraft
from regulations.editions import apply_due_dates
from review import inbox
from review.models import EditionEvent, Effect, InboxItem
from review.models.releases import Release, ReleasedQuestion

OUTDATED, WITHDRAWN, REWORDED, TO_CONFIRM = "outdated", "withdrawn", "reworded", "to_confirm"
STATES = (OUTDATED, WITHDRAWN, REWORDED, TO_CONFIRM)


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
    def is_grave(self) -> bool:
        return not {OUTDATED, WITHDRAWN}.isdisjoint(self.states.values())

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
    for release, pk, original, live, status, was_outdated in _changed(released):
        states = found[release].states
        is_outdated = live is None and status == QuestionDraft.Status.OUTDATED
        if is_outdated or was_outdated or states.get(original) == OUTDATED:
            states[pk] = OUTDATED
        else:
            states[pk] = REWORDED if live else WITHDRAWN
    return found


def _last_effects() -> QuerySet[Effect]:
    later = Effect.objects.filter(revision=OuterRef("revision"), pk__gt=OuterRef("pk"))
    return Effect.objects.filter(~Exists(later), confirmation=None).order_by()


def _doubted(released: QuerySet[ReleasedQuestion]) -> Iterator[tuple[int, int]]:
    """Those flagged after the signing. An earlier flag is a shortfall that was acknowledged."""
    signed_at = OuterRef("release__signed_at")
    effects = _last_effects().filter(outcome=Effect.Outcome.TO_CONFIRM)
    amended = effects.filter(revision=OuterRef("revision"), event__created_at__gt=signed_at)
    items = inbox.open_items().filter(reason=InboxItem.Reason.ORIGINAL_CHANGED)
    left_behind = items.filter(question=OuterRef("question"), created_at__gt=signed_at)
    # The lists spare the database from asking about every question of every release.
    for found in (
        released.filter(Exists(amended), revision__in=effects.values("revision")),
        released.filter(Exists(left_behind), question__in=items.values("question")),
    ):
        yield from found.values_list("release", "question")


def _changed(
    released: QuerySet[ReleasedQuestion],
) -> list[tuple[int, int, int, int | None, str, bool]]:
    """Those whose wording is no longer in use. An original comes before its variants."""
    # It stays outdated when the question is later updated for the new text.
    outdating = _last_effects().filter(
        outcome=Effect.Outcome.OUTDATED,
        was_approved=True,
        revision__question=OuterRef("question"),
        revision__gte=OuterRef("revision"),
    )
    changed = released.exclude(question__live=F("revision")).annotate(outdated=Exists(outdating))
    of_the_question = ("question__original", "question__live", "question__status")
    rows = changed.values_list("release", "question", *of_the_question, "outdated")
    return sorted(rows, key=lambda row: row[1])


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
