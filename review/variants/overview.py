"""How far the translations of a question, or of a bank, have come."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from django.db import models
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy

from generation.models import AgentRun, Job, QuestionDraft
from regulations.models import Edition, Regulation
from review import inbox
from review.models import Bank
from review.stored_names import language_in_words
from review.variants import requests
from review.variants.arrivals import why_not_translated
from review.variants.following import FLAGS

Status = QuestionDraft.Status


class State(models.TextChoices):
    ACCEPTED = "accepted", gettext_lazy("Accepted")
    WAITING = "waiting", gettext_lazy("Waits for review")
    FLAGGED = "flagged", gettext_lazy("Flagged")
    TRANSLATING = "translating", gettext_lazy("Being translated")
    FAILED = "failed", gettext_lazy("Failed")
    REJECTED = "rejected", gettext_lazy("Rejected or withdrawn")
    SUSPENDED = "suspended", gettext_lazy("Waits for its original")


@dataclass(frozen=True)
class Translation:
    """Of one question into one language. There is no variant until a job has made it."""

    original: QuestionDraft
    language: str
    variant: QuestionDraft | None
    state: State
    # Why it failed, or why its run is paused.
    problem: str = ""
    run: AgentRun | None = None

    @property
    def language_name(self) -> str:
        return language_in_words(self.language)

    @property
    def is_in_bank(self) -> bool:
        return self.variant is not None and self.variant.live_id is not None

    @property
    def is_unofficial(self) -> bool:
        return self.variant is not None and self.variant.text_language != self.language


@dataclass(frozen=True)
class Progress:
    """Of a bank in one language."""

    language: str
    originals: int
    translations: list[Translation]
    # Each of the bank's regulations, and whether it has an official text in the language.
    texts: list[tuple[Regulation, bool]]
    untranslated: list[QuestionDraft]

    @property
    def language_name(self) -> str:
        return language_in_words(self.language)

    @property
    def counts(self) -> dict[str, int]:
        """A flagged translation that is still in use counts as accepted too."""
        found = Counter(each.state.value for each in self.translations)
        accepted = [each for each in self.translations if each.is_in_bank]
        return {state.value: found[state.value] for state in State} | {
            "accepted": len(accepted),
            "unofficial": sum(each.is_unofficial for each in accepted),
            "missing": self.originals - len(self.translations) + found[State.REJECTED.value],
        }

    @property
    def failures(self) -> list[Translation]:
        return [each for each in self.translations if each.state == State.FAILED]

    @property
    def runs(self) -> list[AgentRun]:
        """Those under way or paused."""
        busy = (each.run for each in self.translations if each.state == State.TRANSLATING)
        return list(dict.fromkeys(filter(None, busy)))

    @property
    def is_under_way(self) -> bool:
        return any(run.is_active for run in self.runs)


def of_question(original: QuestionDraft) -> list[Translation]:
    return _translations(QuestionDraft.objects.filter(pk=original.pk), {original.pk: original})


def of_bank(bank: Bank) -> list[Progress]:
    """For each language that something must be translated into."""
    regulations = list(bank.regulations.order_by("title"))
    current = Edition.objects.filter(regulation__in=regulations, is_current=True)
    official = set(current.values_list("regulation", "language"))
    found = []
    for language in bank.languages:
        questions = requests.translatable(bank, language)
        originals = {each.pk: each for each in questions.select_related("live", "provision")}
        if originals or language != bank.first_language:
            wanted = requests.lacking(bank, language).values_list("pk", flat=True)
            found.append(
                Progress(
                    language,
                    len(originals),
                    _translations(questions, originals, language=language),
                    [(each, (each.pk, language) in official) for each in regulations],
                    [originals[pk] for pk in wanted if pk in originals],
                )
            )
    return found


def _translations(
    questions: QuerySet[QuestionDraft], originals: dict[int, QuestionDraft], **only: Any
) -> list[Translation]:
    stored = QuestionDraft.objects.filter(original__in=questions, **only)
    variants = {(each.original_id, each.language): each for each in stored}
    items = inbox.open_items().filter(question__in=stored, reason__in=FLAGS)
    flagged = set(items.values_list("question", flat=True)) if variants else set()
    jobs = _last_jobs(originals, only.get("language"))
    found = (
        _translation(originals[pk], code, variants.get((pk, code)), jobs.get((pk, code)), flagged)
        for pk, code in sorted({*variants, *jobs})
        if pk in originals
    )
    return [each for each in found if each]


def _last_jobs(originals: dict[int, QuestionDraft], language: str | None) -> dict[Any, Job]:
    runs = AgentRun.objects.filter(kind=AgentRun.Kind.TRANSLATE)
    jobs = Job.objects.filter(run__in=runs).select_related("run").defer("input", "run__config")
    if language:
        jobs = jobs.filter(input__language=language)
    if len(originals) == 1:
        # By an index, which spares one question's card from reading every job's input.
        [original] = originals.values()
        jobs = jobs.filter(chunk__provision=original.provision_id)
    keyed = jobs.annotate(of=models.F("input__original"), into=models.F("input__language"))
    return {(job.of, job.into): job for job in keyed.order_by("pk")}


def _translation(
    original: QuestionDraft,
    language: str,
    variant: QuestionDraft | None,
    job: Job | None,
    flagged: Collection[int],
) -> Translation | None:
    problem, run = "", job.run if job else None
    if job and job.status in Job.OPEN:
        state, problem = State.TRANSLATING, job.run.message
    elif variant is None:
        if job is None or job.status == Job.Status.CANCELLED:
            return None
        state, problem = State.FAILED, why_not_translated(job)
    elif variant.status == Status.DISCARDED:
        state, problem = State.FAILED, variant.discard_reason
    else:
        state = _state(variant, original, variant.pk in flagged)
    return Translation(original, language, variant, state, problem, run)


def _state(variant: QuestionDraft, original: QuestionDraft, is_flagged: bool) -> State:
    if is_flagged:
        return State.FLAGGED
    if variant.status == Status.PENDING:
        return State.WAITING
    if variant.live_id:
        return State.ACCEPTED
    is_suspended = original.live_id is None and variant.status != Status.REJECTED
    return State.SUSPENDED if is_suspended else State.REJECTED
