"""Starts the runs that put accepted questions into another language."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from decimal import Decimal
from functools import cache, partial

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext

from generation.agents import prompt_files
from generation.agents.replies import storable
from generation.brief import Brief
from generation.config import TRANSLATION_CRITIC, TRANSLATOR, AgentConfig
from generation.models import AgentRun, Job, PipelineSettings, QuestionDraft, Revision
from generation.providers.base import Usage
from generation.providers.prices import cost_of
from generation.runs import control, groups, translation_inputs
from generation.runs.budget import Budget
from generation.runs.site_setup import site_config
from generation.runs.starting import MAX_COUNT, new_run, save_run
from generation.signals import about_to_reword
from regulations import alignment
from regulations.language import NAMES, name_of
from regulations.models import Edition
from regulations.refusals import Refused

# A question's usual calls: the role, its prompt, and the tokens that it is shown and returns.
_CALLS = (
    (TRANSLATOR, TRANSLATOR, 2200, 1000),
    (TRANSLATION_CRITIC, "translation_answer", 2400, 400),
    (TRANSLATION_CRITIC, TRANSLATION_CRITIC, 2700, 500),
)
_CHARS_PER_TOKEN = 4
_IDS_AT_ONCE = 500


def start_translation(
    questions: Iterable[QuestionDraft],
    language: str,
    user: User | None,
    *,
    config: AgentConfig | None = None,
    budget: Budget | None = None,
    feedback: str | Mapping[int, str] = "",
) -> list[AgentRun]:
    """A run for each regulation. What is under way already is not started again: its run is
    returned with the others. `feedback` is for all, or by the question's key.
    """
    config = copy(config or site_config())
    # A variant goes live only when a person has seen it beside its original.
    config.auto_accept_valid = False
    check_can_translate(config, language)
    sources = _live_revisions(list(dict.fromkeys(each.pk for each in questions)), language)
    current = Edition.objects.filter(language=language, is_current=True)
    official = {edition.regulation_id: edition for edition in current}
    planned: dict[Edition | None, list[Job]] = defaultdict(list)
    between = cache(alignment.between)
    for source in sources:
        anchor = source.anchor_or_none()
        text = official.get(anchor.edition.regulation_id) if anchor else None
        aligned = between(anchor.edition, text) if anchor and text else None
        job = translation_inputs.plan(source, language, aligned)
        wishes = feedback if isinstance(feedback, str) else feedback.get(source.question_id, "")
        job.input["feedback"] = storable(wishes).strip()
        planned[text or (anchor.edition if anchor else None)].append(job)
    return _save(planned, language, config, budget or Budget(), user)


def check_can_translate(config: AgentConfig, language: str) -> None:
    if language not in NAMES:
        raise Refused(
            gettext("Unknown language %(language)s; use %(known)s.")
            % {"language": repr(language[:20]), "known": ", ".join(NAMES)}
        )
    if not config.model_for(TRANSLATOR).is_model:
        raise Refused(
            gettext(
                "Translating takes a model, and none is set up here. Set a provider's key, "
                "such as OPENAI_API_KEY, or QUIZSITE_MODEL."
            )
        )
    if problem := config.missing_setup():
        raise Refused(problem)


def estimate_translation(
    questions: int | Sequence[QuestionDraft] | QuerySet[QuestionDraft],
    config: AgentConfig | None = None,
) -> Decimal | None:
    """In dollars, if none needs repair. None if there is no model, or it has no known price."""
    config, total = config or site_config(), Decimal(0)
    for role, prompt, shown, returned in _CALLS:
        choice, (_, system) = (
            config.model_for(role),
            prompt_files.load(config.prompt_versions, prompt),
        )
        usage = Usage(len(system) // _CHARS_PER_TOKEN + shown, returned)
        if not choice.is_model or (cost := cost_of(choice.provider, choice.model, usage)) is None:
            return None
        total += cost
    if isinstance(questions, QuerySet):
        return total * questions.count()
    return total * (questions if isinstance(questions, int) else len(questions))


def open_jobs(language: str) -> QuerySet[Job]:
    return Job.objects.filter(
        status__in=Job.OPEN, kind=Job.Kind.TRANSLATE, input__language=language
    )


def being_translated(language: str) -> set[int]:
    """The originals' ids. A first translation has no variant until its job has ended."""
    return set(open_jobs(language).values_list("input__original", flat=True))


def _live_revisions(ids: list[int], language: str) -> list[Revision]:
    if len(ids) > MAX_COUNT:
        raise Refused(
            gettext("Translate at most %(most)s questions at a time.") % {"most": f"{MAX_COUNT:,}"}
        )
    found = []
    for at in range(0, len(ids), _IDS_AT_ONCE):
        some = QuestionDraft.objects.filter(pk__in=ids[at : at + _IDS_AT_ONCE])
        some = some.select_related("live__question", "live__chunk__edition")
        for question in some.prefetch_related("live__evidence__chunk__edition"):
            name = gettext("Question %(id)s") % {"id": question.uid.hex[:8]}
            if question.original_id:
                raise Refused(
                    gettext("%(question)s is a translation. Translate its original.")
                    % {"question": name}
                )
            if question.language == language:
                raise Refused(
                    gettext("%(question)s is in %(language)s already.")
                    % {"question": name, "language": name_of(language)}
                )
            if question.live is None:
                raise Refused(
                    gettext("%(question)s is not accepted. Only accepted questions are translated.")
                    % {"question": name}
                )
            found.append(question.live)
    place = {pk: place for place, pk in enumerate(ids)}
    return sorted(found, key=lambda revision: place[revision.question_id])


@transaction.atomic
def _save(
    planned: dict[Edition | None, list[Job]],
    language: str,
    config: AgentConfig,
    budget: Budget,
    user: User | None,
) -> list[AgentRun]:
    # Under this lock, the second of two requests finds the first one's jobs.
    about_to_reword.send(Job)
    under_way = {job.input["original"]: job for job in open_jobs(language).select_related("run")}
    variants = QuestionDraft.objects.filter(original__isnull=False, language=language)
    states = {row[0]: row[1:] for row in variants.values_list("original", "pk", "latest", "status")}
    runs, fresh = [], defaultdict(list)
    for edition, jobs in planned.items():
        for job in jobs:
            earlier = under_way.get(job.input["original"])
            if earlier and all(earlier.input[n] == job.input[n] for n in ("source", "feedback")):
                runs.append(earlier.run)
                continue
            if earlier:
                transaction.on_commit(partial(control.cancel_job, earlier.pk))
            state = states.get(job.input["original"], (None, None, None))
            job.input |= dict(zip(("variant", "replaces", "status"), state, strict=True))
            fresh[edition].append(job)
    brief = Brief(language=language, instructions=PipelineSettings.current().house_instructions)
    started = []
    for edition, jobs in fresh.items():
        run = new_run(AgentRun.Kind.TRANSLATE, edition, config, brief, budget, None, user)
        started.append(save_run(run, jobs))
        awaiting = [
            QuestionDraft(pk=job.input["variant"], awaited_job=job)
            for job in jobs
            if job.input["variant"]
        ]
        QuestionDraft.objects.bulk_update(awaiting, ["awaited_job"], batch_size=_IDS_AT_ONCE)
    groups.join(started)
    return list(dict.fromkeys([*started, *runs]))
