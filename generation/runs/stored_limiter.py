"""The limiter of a process that has the database, through which all workers share its limits."""

import contextlib
from collections.abc import Callable
from dataclasses import asdict, fields
from typing import Any, TypeVar

from django.db import DatabaseError, InterfaceError, transaction

from generation.limits.ledger import Ledger, Ledgers
from generation.limits.limiter import Limiter
from generation.models import ProviderLedger
from generation.providers.registry import PROVIDERS
from generation.runs.database_thread import in_database, in_database_patiently

T = TypeVar("T")

_FIELDS = {field.name for field in fields(Ledger)}


class StoredLedgers(Ledgers):
    def change(self, provider: str, edit: Callable[[Ledger], T]) -> T:
        # If a commit's answer is lost, one call is reserved twice, which errs on the safe side.
        return in_database_patiently(_change, provider, edit)

    def try_to_change(self, provider: str, edit: Callable[[Ledger], None]) -> None:
        with contextlib.suppress(DatabaseError, InterfaceError):
            in_database(_change, provider, edit)

    def try_to_read(self, provider: str, read: Callable[[Ledger], None]) -> None:
        with contextlib.suppress(DatabaseError, InterfaceError):
            read(in_database(ledger_of, provider))


shared = Limiter(StoredLedgers())


def ledger_of(provider: str) -> Ledger:
    return _ledger(
        ProviderLedger.objects.filter(pk=provider).values_list("state", flat=True).first()
    )


def all_ledgers() -> dict[str, Ledger]:
    states = dict(ProviderLedger.objects.values_list("provider", "state"))
    return {provider: _ledger(states.get(provider)) for provider in PROVIDERS}


@transaction.atomic
def _change(provider: str, edit: Callable[[Ledger], T]) -> T:
    row, _ = ProviderLedger.objects.select_for_update().get_or_create(pk=provider)
    ledger = _ledger(row.state)
    before = asdict(ledger)
    result = edit(ledger)
    if (state := asdict(ledger)) != before:
        ProviderLedger.objects.filter(pk=provider).update(state=state)
    return result


def _ledger(state: dict[str, Any] | None) -> Ledger:
    # During an upgrade, another release may have written it.
    return Ledger(**{name: value for name, value in (state or {}).items() if name in _FIELDS})
