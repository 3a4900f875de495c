"""What has happened to a release's questions since it was signed. None of it alters them."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import translation
from django.utils.translation import ngettext

from generation.models import QuestionDraft
from regulations.editions import apply_due_dates
from regulations.models import Edition
from review import inbox
from review.models import Effect, InboxItem
from review.models.releases import Release, ReleasedQuestion

OUTDATED, WITHDRAWN, REWORDED, TO_CONFIRM = "outdated", "withdrawn", "reworded", "to_confirm"
STATES = (OUTDATED, WITHDRAWN, REWORDED, TO_CONFIRM)


@dataclass
class Since:
    # By the question's key. One that stands as it was released is missing.
    states: dict[int, str] = field(default_factory=dict)
    # The ids of its texts of the law that are no longer current.
    replaced_editions: list[str] = field(default_factory=list)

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
    current = set(map(str, Edition.objects.filter(is_current=True).values_list("uid", flat=True)))
    found = {each.pk: Since({}, _replaced(each, current)) for each in releases}
    released = ReleasedQuestion.objects.filter(release__in=list(found))
    for flagged, question in (
        (_open_effects(), "revision__question"),
        (_flagged_variants(), "question"),
    ):
        waiting = released.filter(question__in=flagged.values(question))
        is_new = flagged.filter(
            **{question: OuterRef("question")}, at__gt=OuterRef("release__signed_at")
        )
        for release, pk in waiting.filter(Exists(is_new)).values_list("release", "question"):
            found[release].states[pk] = TO_CONFIRM
    for release, pk, original, live, status, was_outdated in _changed(released):
        states = found[release].states
        if was_outdated or (live is None and status == QuestionDraft.Status.OUTDATED) or states.get(original) == OUTDATED:
            states[pk] = OUTDATED
        else:
            states[pk] = REWORDED if live else WITHDRAWN
    return found


def waiting_for_confirmation() -> set[int]:
    """Questions that are in use, though the law around them or their original has changed."""
    amended = _open_effects().values_list("revision__question", flat=True)
    return {*amended, *_flagged_variants().values_list("question", flat=True)}


def _last_effects() -> QuerySet[Effect]:
    later = Effect.objects.filter(revision=OuterRef("revision"), pk__gt=OuterRef("pk"))
    return Effect.objects.filter(~Exists(later), confirmation=None).order_by()


def _open_effects() -> QuerySet[Effect]:
    effects = _last_effects().filter(
        outcome=Effect.Outcome.TO_CONFIRM, revision__question__live=F("revision")
    )
    return effects.alias(at=F("event__created_at"))


def _flagged_variants() -> QuerySet[InboxItem]:
    flagged = inbox.open_items().filter(reason=InboxItem.Reason.ORIGINAL_CHANGED)
    return flagged.alias(at=F("created_at"))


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


def _replaced(release: Release, current: Collection[str]) -> list[str]:
    editions = release.manifest["editions"]
    return [each["id"] for each in editions if each["was_current"] and each["id"] not in current]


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
