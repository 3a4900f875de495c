"""Translates the questions that were ticked in the list, and says why it passes over others."""

from collections.abc import Sequence

from django.contrib.auth.models import User
from django.utils.translation import gettext

from generation.models import Job, QuestionDraft
from generation.runs.budget import Budget
from regulations.refusals import Conflict, Refused
from review import bulk
from review.deciding import Seen
from review.public_json.rows import among
from review.stored_names import language_in_words
from review.variants import requests


def translate(seen: Sequence[Seen], language: str, user: User, budget: Budget) -> bulk.Report:
    report, fit = bulk.Report(), []
    as_seen = {each.question_id: each for each in seen}
    found = QuestionDraft.objects.filter(among("pk", as_seen)).select_related("latest")
    for question in found.defer("latest__content"):
        try:
            _check(question, as_seen[question.pk], language)
            fit.append(question)
        except Refused as refusal:
            report.skipped[question.pk] = str(refusal)
    try:
        runs = requests.translate(fit, language, user, budget=budget) if fit else []
    except Conflict:
        runs = []
    started = set(Job.objects.filter(run__in=runs).values_list("input__original", flat=True))
    report.done = [each.pk for each in fit if each.pk in started]
    in_hand = gettext("Its %(language)s translation exists or is being made.")
    in_hand %= {"language": language_in_words(language)}
    held = requests.held_back(found, language)
    for question in fit:
        if question.pk not in started:
            report.skipped[question.pk] = held.get(question.pk, in_hand)
    return report


def _check(question: QuestionDraft, seen: Seen, language: str) -> None:
    if (seen.revision, seen.status) != (question.latest_revision.number, question.status):
        raise Conflict(bulk.CHANGED)
    requests.check_translatable(question, language)
    if question.status != QuestionDraft.Status.ACCEPTED:
        raise Conflict(gettext("A change to it waits for review. Decide on that first."))
