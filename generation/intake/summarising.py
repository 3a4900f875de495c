"""Gives an edition its summary. It is an extra, so its failure is noted and fails nothing else."""

import logging
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from celery import current_app
from django.db.models import QuerySet
from django.utils import timezone

from generation.agents import summariser
from generation.calling import Caller, CallFailed
from generation.config import AgentConfig
from generation.environment import ConfigError
from generation.journal import Interrupted
from generation.providers.base import ProviderError
from generation.runs import stored_limiter
from generation.runs.stored_journal import UnstoredJournal
from regulations.chunks import ParsedChunk
from regulations.models import Edition
from regulations.refusals import Refused

SUMMARISE_TASK = "generation.summarise"
# After this, its worker is taken to have stopped, and staff may ask again.
_PATIENCE = timedelta(minutes=10)

logger = logging.getLogger(__name__)


def has_model() -> bool:
    try:
        return AgentConfig().model_for(summariser.ROLE).is_model
    except ConfigError:
        return False


def is_awaited(edition: Edition) -> bool:
    asked_at = edition.summary_asked_at
    return bool(asked_at and not edition.summary and asked_at > timezone.now() - _PATIENCE)


def ask_for(edition: Edition) -> bool:
    """Marks a summary as awaited. False if it has one, or there is no model to write it."""
    if not has_model() or "text" in edition.summary:
        return False
    return bool(_lacking(edition.pk).update(summary={}, summary_asked_at=timezone.now()))


def ask_a_worker(edition: Edition) -> None:
    if is_awaited(edition) or not ask_for(edition):
        return
    try:
        current_app.send_task(SUMMARISE_TASK, [edition.pk], retry=False)
    except Exception:  # Each transport has errors of its own.
        _lacking(edition.pk).update(summary_asked_at=None)
        raise Refused("The broker cannot be reached. Try again when it is back.") from None


def summarise(
    edition_id: int, in_database: Callable[..., Any] = lambda work, *values: work(*values)
) -> None:
    if loaded := in_database(_load, edition_id):
        in_database(_save, edition_id, _written(*loaded))


def _load(edition_id: int) -> tuple[Edition, list[ParsedChunk]] | None:
    edition = _lacking(edition_id).first()
    return (edition, [chunk.parsed() for chunk in edition.chunks.all()]) if edition else None


def _written(edition: Edition, chunks: list[ParsedChunk]) -> dict[str, Any]:
    journal = UnstoredJournal()
    try:
        # One retry only: a command waits for this, and nothing depends on it.
        config = AgentConfig(max_retries=1)
        if not config.model_for(summariser.ROLE).is_model:
            return {"problem": "The worker has no model."}
        caller = Caller(config, journal, stored_limiter.shared)
        text = summariser.summary_of(caller, edition.title, edition.language_name, chunks)
    except (CallFailed, ProviderError, ConfigError) as error:
        return {"problem": str(error)}
    except Interrupted:
        return {"problem": "The worker was stopped."}
    except Exception as error:
        logger.exception("The summary of edition %s failed", edition.pk)
        return {"problem": f"Unexpected {type(error).__name__}; the log has the details."}
    call = journal.calls[-1]
    cost = sum(each.cost_usd or 0 for each in journal.calls)
    return {
        "text": text,
        "model": call.model,
        "prompt_version": call.prompt_version,
        "cost_usd": None if call.cost_usd is None else float(cost),
    }


def _save(edition_id: int, summary: dict[str, Any]) -> None:
    _lacking(edition_id).update(summary=summary)


def _lacking(edition_id: int) -> QuerySet[Edition]:
    return Edition.objects.filter(pk=edition_id).exclude(summary__has_key="text")
