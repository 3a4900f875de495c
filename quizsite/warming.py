"""Makes a worker ready for its first job, and keeps its memory flat."""

import contextlib
import ctypes
import gc
import os
import platform
from importlib import import_module

from generation.checks.similarity import embeddings
from generation.config import AgentConfig, models_in
from generation.model_choice import ModelChoice
from generation.models import AgentRun
from generation.models.runs import SHARED_QUEUE
from generation.providers import prices, registry
from generation.providers.base import Usage
from generation.runs.database_thread import in_database
from generation.runs.site_setup import site_config
from generation.runs.stored_journal import stopping
from regulations import language

_M_ARENA_MAX = -8
_ARENAS = 2


def limit_arenas() -> None:
    """glibc gives threads up to eight heaps for each core, and each keeps its own high water."""
    if platform.libc_ver()[0] == "glibc" and "MALLOC_ARENA_MAX" not in os.environ:
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, _ARENAS)


def warm_up(queue: str) -> None:
    """Loads what the first jobs would wait seconds for. They need not wait for this."""
    import_module("generation.graph.passage_graph")
    # Whatever is wrong with the set-up, the job that meets it will say.
    with contextlib.suppress(Exception):
        while in_database(_has_only_rule_based_work, queue):
            if stopping.wait(1):
                return
        _load_models(in_database(site_config) if queue == SHARED_QUEUE else _of_its_run(queue))
    if not stopping.is_set() and embeddings.is_downloaded():
        embeddings.status()
    # The collector would go through all of these modules again and again, with every job stopped.
    gc.freeze()


def _has_only_rule_based_work(queue: str) -> bool:
    runs = AgentRun.objects.filter(status__in=AgentRun.ACTIVE, queue=queue)
    some = list(runs.only("config")[:20])
    return bool(some) and not any(run.uses_a_model for run in some)


def _of_its_run(queue: str) -> AgentConfig:
    return AgentConfig.from_frozen(in_database(AgentRun.objects.get, queue=queue).config)


def _load_models(config: AgentConfig) -> None:
    choices = [each for each in map(ModelChoice.parse, models_in(config.frozen())) if each.is_model]
    for choice in set(choices):
        registry.prepare(config.endpoint(choice.provider))
        prices.cost_of(choice.provider, choice.model, Usage())
    if choices:
        # The language of a model's question is checked.
        language.load()
