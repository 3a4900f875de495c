"""Where a bank falls short of its goal. Whoever signs it acknowledges each of these."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from django.db.models import Q
from django.utils import translation
from django.utils.translation import gettext, ngettext

from regulations.models import Edition
from review.releases.differing import quoted_differences
from review.releases.snapshot import Entry, Snapshot
from review.stored_names import language_in_words

Shortfall = dict[str, Any]

UNDER_TARGET, UNTRANSLATED, UNOFFICIAL = "under_target", "untranslated", "unofficial"
TO_CONFIRM, AUTOMATIC, STAGED_TEXT = "to_confirm", "automatic", "staged_text"
TEXTS_DIFFER = "texts_differ"
_PLACES_NAMED = 10


def of(snapshot: Snapshot) -> list[Shortfall]:
    found = [
        *_under_target(snapshot),
        *_of_translations(snapshot.entries, snapshot.bank["languages"]),
        *_of_approvals(snapshot.entries),
        *({"kind": TEXTS_DIFFER} | each for each in quoted_differences(snapshot)),
        *_staged_texts(snapshot),
    ]
    with translation.override(None):
        return [each | {"message": sentence(each)} for each in found]


def sentence(shortfall: Shortfall) -> str:
    """In the reader's language, where the stored `message` is English."""
    kind, count = shortfall["kind"], shortfall["count"]
    words = shortfall | {"language": language_in_words(shortfall.get("language") or "en")}
    if kind == UNDER_TARGET:
        short = shortfall["accepted"].items()
        words["accepted"] = ", ".join(
            f"{language_in_words(code)}: {number}" for code, number in short
        )
        text = gettext("“%(title)s” is under its target of %(target)d (%(accepted)s).")
    elif kind == UNTRANSLATED:
        text = ngettext(
            "%(count)d question has no accepted translation into %(language)s.",
            "%(count)d questions have no accepted translation into %(language)s.",
            count,
        )
    elif kind == UNOFFICIAL:
        text = ngettext(
            "%(count)d question in %(language)s is unofficial: it quotes a text in another "
            "language.",
            "%(count)d questions in %(language)s are unofficial: they quote a text in another "
            "language.",
            count,
        )
    elif kind == TO_CONFIRM:
        text = ngettext(
            "%(count)d question waits to be confirmed after a change to the law or its original.",
            "%(count)d questions wait to be confirmed after a change to the law or an original.",
            count,
        )
    elif kind == AUTOMATIC:
        text = ngettext(
            "%(count)d question was accepted automatically, by no person.",
            "%(count)d questions were accepted automatically, by no person.",
            count,
        )
    elif kind == TEXTS_DIFFER:
        places = shortfall["places"]
        words["places"] = ", ".join(places[:_PLACES_NAMED] + ["…"] * (len(places) > _PLACES_NAMED))
        words["other_language"] = language_in_words(shortfall["other_language"])
        text = ngettext(
            "The %(language)s and %(other_language)s texts of %(regulation)s differ where "
            "%(count)d question quotes them: %(places)s.",
            "The %(language)s and %(other_language)s texts of %(regulation)s differ where "
            "%(count)d questions quote them: %(places)s.",
            count,
        )
    elif shortfall["current_from"]:
        text = gettext(
            "A newer text of %(regulation)s in %(language)s becomes current on %(current_from)s: "
            "%(file_name)s."
        )
    else:
        text = gettext(
            "A newer text of %(regulation)s in %(language)s is staged, but not current: "
            "%(file_name)s."
        )
    return text % words


def _under_target(snapshot: Snapshot) -> Iterator[Shortfall]:
    for each in snapshot.objectives:
        if short := {code: each["accepted"][code] for code, gap in each["short"].items() if gap}:
            yield {
                "kind": UNDER_TARGET,
                "count": sum(each["short"].values()),
                "objective": each["id"],
                "title": each["title"],
                "target": each["target"],
                "accepted": short,
            }


def _of_translations(entries: Sequence[Entry], languages: Sequence[str]) -> Iterator[Shortfall]:
    originals = [each for each in entries if each.language == languages[0] and not each.original]
    translated = {(each.original, each.language) for each in entries}
    for code in languages[1:]:
        if count := sum((each.question, code) not in translated for each in originals):
            yield {"kind": UNTRANSLATED, "count": count, "language": code}
    unofficial = Counter(each.language for each in entries if each.is_unofficial)
    for code, count in sorted(unofficial.items()):
        yield {"kind": UNOFFICIAL, "count": count, "language": code}


def _of_approvals(entries: Sequence[Entry]) -> Iterator[Shortfall]:
    if count := sum(each.is_unconfirmed for each in entries):
        yield {"kind": TO_CONFIRM, "count": count}
    if count := sum(each.is_automatic for each in entries):
        yield {"kind": AUTOMATIC, "count": count}


def _staged_texts(snapshot: Snapshot) -> Iterator[Shortfall]:
    current = {(e["regulation"], e["language"]): e for e in snapshot.editions if e["was_current"]}
    # A replaced text, or one that seems to be another act, counts only if it has a date.
    waiting = Edition.objects.filter(
        Q(replacements=None, doubt="") | Q(current_from__isnull=False),
        is_current=False,
        regulation__slug__in={slug for slug, _ in current},
    )
    for staged in waiting.select_related("regulation").distinct():
        beside = current.get((staged.regulation.slug, staged.language))
        if beside and (staged.current_from or _is_newer(staged, beside)):
            yield {
                "kind": STAGED_TEXT,
                "count": 1,
                "regulation": staged.regulation.slug,
                "language": staged.language,
                "edition": str(staged.uid),
                "file_name": staged.file_name,
                "current_from": staged.current_from and staged.current_from.isoformat(),
            }


def _is_newer(staged: Edition, current: dict[str, Any]) -> bool:
    if staged.date and current["date"] and staged.date.isoformat() != current["date"]:
        return bool(staged.date.isoformat() > current["date"])
    return bool(staged.created_at.isoformat() > current["stored_at"])
