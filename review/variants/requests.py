"""Asking for translations."""

from collections.abc import Iterable

from django.contrib.auth.models import User
from django.db.models import F, Q, QuerySet
from django.utils import translation
from django.utils.translation import gettext

from generation.config import AgentConfig
from generation.models import AgentRun, QuestionDraft, Revision
from generation.runs import translating
from generation.runs.budget import Budget
from regulations.lagging import Lags
from regulations.language import NAMES
from regulations.models import Edition
from regulations.refusals import Conflict, Refused
from review import inbox
from review.amendments.other_languages import why_behind
from review.banks.membership import in_bank, in_objective
from review.models import Bank, Objective, Review
from review.stored_names import language_in_words
from review.variants.following import FLAGS

Status = QuestionDraft.Status


def translatable(
    bank: Bank, language: str, objective: Objective | None = None
) -> QuerySet[QuestionDraft]:
    """The bank's accepted originals that are in another language."""
    questions = QuestionDraft.objects.filter(
        in_objective(objective) if objective else in_bank(bank), original=None, live__isnull=False
    )
    return questions.exclude(language=language).order_by("provision", "pk")


def untranslated(
    bank: Bank, language: str, objective: Objective | None = None
) -> QuerySet[QuestionDraft]:
    """Those that lack a variant and can be given one now."""
    questions = lacking(bank, language, objective)
    return questions.exclude(pk__in=held_back(questions, language))


def lacking(
    bank: Bank, language: str, objective: Objective | None = None
) -> QuerySet[QuestionDraft]:
    """Those with no variant that is in use, waits for review, or is being made."""
    questions = translatable(bank, language, objective)
    questions = questions.exclude(pk__in=_in_hand(language).values("original"))
    return questions.exclude(pk__in=translating.being_translated(language))


def translate(
    questions: Iterable[QuestionDraft],
    language: str,
    user: User | None,
    *,
    config: AgentConfig | None = None,
    budget: Budget | None = None,
) -> list[AgentRun]:
    """Leaves out those that are being translated, whose variant is in hand and not flagged, or
    whose text is behind another language's.
    """
    language = known_language(language)
    asked = QuestionDraft.objects.filter(pk__in=[each.pk for each in questions])
    originals = list(asked.order_by("provision", "pk"))
    for original in originals:
        check_translatable(original, language)
    flagged = inbox.open_items().filter(reason__in=FLAGS).values("question")
    sound = _in_hand(language).filter(original__in=asked).exclude(pk__in=flagged)
    done = set(sound.values_list("original", flat=True)) | translating.being_translated(language)
    held = {pk: why for pk, why in held_back(asked, language).items() if pk not in done}
    if wanted := [each for each in originals if each.pk not in done and each.pk not in held]:
        return translating.start_translation(
            wanted, language, user, config=config, budget=budget, feedback=_objections(language)
        )
    if held:
        raise Conflict(next(iter(held.values())))
    raise Conflict(
        gettext(
            "There is nothing to translate: the %(language)s translation exists or is being made."
        )
        % {"language": language_in_words(language)}
    )


def held_back(questions: QuerySet[QuestionDraft], language: str) -> dict[int, str]:
    """Why each must wait for a newer text, by the question's key."""
    other_texts = Edition.objects.filter(is_current=False).values("regulation")
    live = Revision.objects.filter(
        pk__in=questions.filter(provision__regulation__in=other_texts).values("live")
    )
    live = live.select_related("chunk__edition").prefetch_related("evidence__chunk__edition")
    lags = Lags()
    return {each.question_id: why for each in live if (why := why_behind(each, language, lags))}


def known_language(code: str) -> str:
    if (language := code.strip().lower()) not in NAMES:
        raise Refused(
            gettext("There is no language %(code)r; use one of %(codes)s.")
            % {"code": code[:20], "codes": ", ".join(NAMES)}
        )
    return language


def check_translatable(question: QuestionDraft, language: str) -> None:
    if question.original_id:
        raise Refused(gettext("This is a translation. Translate its original instead."))
    if question.live_id is None:
        raise Conflict(gettext("Only a question that is in the bank can be translated."))
    if question.language == language:
        raise Refused(
            gettext("This question is in %(language)s already.")
            % {"language": language_in_words(language)}
        )


def _objections(language: str) -> dict[int, str]:
    """Why a variant's latest wording was rejected or withdrawn, by its original's key."""
    refusals = Review.objects.standing().filter(
        action__in=(Review.Action.REJECT, Review.Action.WITHDRAW),
        revision__question__original__isnull=False,
        revision__question__language=language,
        revision__question__status__in=(Status.REJECTED, Status.RETIRED),
        revision__question__latest=F("revision"),
    )
    rows = refusals.order_by("pk").values_list("revision__question__original", "reason", "comment")
    with translation.override(None):
        labels = {value: f"{label}." for value, label in Review.Reason.choices}
    del labels[Review.Reason.OTHER]
    return {pk: f"{labels.get(why, '')} {comment}".strip() for pk, why, comment in rows if pk}


def _in_hand(language: str) -> QuerySet[QuestionDraft]:
    is_in_hand = Q(live__isnull=False) | Q(status=Status.PENDING)
    return QuestionDraft.objects.filter(is_in_hand, original__isnull=False, language=language)
