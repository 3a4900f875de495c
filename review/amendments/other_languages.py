"""What an amendment of one language's text means for a question that quotes another's."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import takewhile

from django.db.models import Q
from django.utils.translation import gettext

from generation.models import QuestionDraft, Revision
from regulations.lagging import Lag, Lags
from regulations.language import name_of
from regulations.models import Edition
from review.amendments.verdicts import MAX_PASSAGES, Assessor, Outcome, Reason, Verdict
from review.stored_names import language_in_words
from review.variants import amendments as variants


def verdicts(edition: Edition, previous: Edition | None) -> Iterator[Verdict]:
    """For the originals of variants whose words `edition` amends, or changes back."""
    if previous is None or previous == edition:
        return
    lags, assessor = Lags(), cache(Assessor)
    for original in _originals(edition):
        for revision in _in_use(original):
            now = _lag(revision, edition, lags)
            if now == _lag(revision, previous, lags):
                continue
            effects = revision.effects.all()
            was_flagged = any(each.event.edition.language == edition.language for each in effects)
            if not (was_flagged or (now and _is_quoted(original, edition))):
                continue
            texts = {each.language: each for each in lags.current_beside(edition)}
            verdict = assessor(texts[revision.anchor().edition.language]).verdict(revision)
            others = [each for each in open_lags(revision, lags) if each.language in texts]
            if verdict.outcome != Outcome.OUTDATED:
                yield _with(verdict, [*others, *([now] if now else [])])


def keeping_flags(verdict: Verdict, lags: Lags) -> Verdict:
    """An amendment of other words in its own text does not bring that text up to date."""
    if verdict.outcome == Outcome.OUTDATED:
        return verdict
    return _with(verdict, open_lags(verdict.revision, lags))


def open_lags(revision: Revision, lags: Lags) -> list[Lag]:
    """Those that it has been flagged for, and that nobody has confirmed it against."""
    effects = takewhile(lambda each: not each.is_settled, reversed(list(revision.effects.all())))
    if not (languages := {each.event.edition.language for each in effects}):
        return []
    texts = lags.current_beside(revision.anchor().edition)
    found = (_lag(revision, each, lags) for each in texts if each.language in languages)
    return [each for each in found if each]


def why_behind(revision: Revision | None, into: str = "", lags: Lags | None = None) -> str:
    """Why no new wording should be made from its text. `into` is the language of a model's.

    Where only words changed, that may be a correction in one language, and no newer text will
    come. So that does not count once a person has confirmed the question.
    """
    if revision is None or (chunk := revision.anchor_or_none()) is None:
        return ""
    lags = lags or Lags()
    for text in lags.current_beside(chunk.edition):
        if (lag := _lag(revision, text, lags)) is None:
            continue
        flags = revision.effects.filter(event__edition__language=text.language)
        is_unseen = text.language == into and not flags.exists()
        if lag.is_plain or is_unseen or lag in open_lags(revision, lags):
            return gettext(
                "%(place)s has been amended in the %(newer)s text, and the %(older)s text still "
                "has the old words. Load the newer %(older)s text first."
            ) % {
                "place": lag.changes[0].pinpoint,
                "newer": language_in_words(text.language),
                "older": language_in_words(chunk.edition.language),
            }
    return ""


def _originals(edition: Edition) -> list[QuestionDraft]:
    language = edition.language
    quoting = QuestionDraft.objects.filter(Q(language=language) | Q(text_language=language))
    originals = QuestionDraft.objects.filter(
        pk__in=quoting.values("original"),
        live__isnull=False,
        provision__regulation=edition.regulation_id,
    ).exclude(text_language=language)
    details = ("revisions__evidence__chunk__edition", "revisions__effects__event__edition")
    return list(originals.order_by("provision_id", "pk").prefetch_related(*details))


def _in_use(original: QuestionDraft) -> list[Revision]:
    is_edited = original.status == QuestionDraft.Status.PENDING
    wanted = {original.live_id, original.latest_id if is_edited else None}
    return [r for r in original.revisions.all() if r.pk in wanted and r.anchor_or_none()]


def _is_quoted(original: QuestionDraft, edition: Edition) -> bool:
    in_use = (each for one in original.variants.all() for each, _ in variants.revisions_in_use(one))
    return any(variants.quotes_from(revision, edition) for revision in in_use)


def _lag(revision: Revision, theirs: Edition, lags: Lags) -> Lag | None:
    chunk = revision.anchor()
    places = [(row.start, row.end) for row in revision.grounds_in()] or [(0, len(chunk.content))]
    return lags.behind(chunk, places, theirs)


def _with(verdict: Verdict, lags: list[Lag]) -> Verdict:
    if not lags:
        return verdict
    reasons = [*map(_reason, lags), *verdict.reasons]
    return replace(verdict, outcome=Outcome.TO_CONFIRM, reasons=reasons)


def _reason(lag: Lag) -> Reason:
    places = ", ".join(dict.fromkeys(each.pinpoint for each in lag.changes))
    message = (
        f"The {name_of(lag.language)} text has changed in {places}. "
        "The text that this question quotes has not, and may be behind."
    )
    shown = lag.changes[:MAX_PASSAGES]
    return Reason(message, shown, len(lag.changes) - len(shown))
