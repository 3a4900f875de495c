"""Keeps an uploaded file and its preview for a day, until its owner confirms or cancels."""

import json
from dataclasses import dataclass
from datetime import timedelta
from typing import Any
from uuid import UUID, uuid4

from django.contrib.auth.models import User
from django.core.files.storage import default_storage
from django.db import transaction
from django.utils.translation import gettext

from regulations import stored_files
from regulations.editions import find_regulation
from regulations.models import Regulation
from regulations.refusals import Conflict
from review.imports.planning import plan_import
from review.imports.repeats import vector_key
from review.imports.reports import preview_json
from review.imports.storing import Outcome, store

KEPT_FOR = timedelta(days=1)
_FOLDER = "imports"


@dataclass(frozen=True)
class Preview:
    uid: UUID
    report: dict[str, Any]
    language: str
    format: str | None

    def confirm(self, user: User) -> Outcome:
        """Plans again, since the bank and the law may have changed since the preview."""
        try:
            data, encoded = _read(self.uid, ""), json.loads(_read(self.uid, ".vectors"))
        except FileNotFoundError:
            raise Conflict(gettext("This preview has just been confirmed or cancelled.")) from None
        vectors = {key: bytes.fromhex(vector) for key, vector in encoded.items()}
        slug, name = self.report["regulation"], self.report["file"]
        regulation = find_regulation(slug) if slug else None
        plan = plan_import(data, name, regulation, self.language, self.format, vectors)
        outcome = store(plan, user, self.uid)
        transaction.on_commit(self.discard)
        return outcome

    def discard(self) -> None:
        with stored_files.tidying():
            for ending in (".json", ".vectors", ""):
                default_storage.delete(f"{_FOLDER}/{self.uid}{ending}")


def make(
    user: User,
    data: bytes,
    name: str,
    regulation: Regulation | None,
    language: str,
    format: str | None,
) -> UUID:
    uid, plan = uuid4(), plan_import(data, name, regulation, language, format)
    kept = {"user": user.pk, "report": preview_json(plan), "language": language, "format": format}
    # They take half of the time that planning does.
    vectors = {vector_key(e.gist): e.vector.hex() for e in plan.entries if e.vector}
    clear_out()
    stored_files.put(f"{_FOLDER}/{uid}", data)
    for ending, content in ((".vectors", vectors), (".json", kept)):
        stored_files.put(f"{_FOLDER}/{uid}{ending}", json.dumps(content).encode())
    return uid


def find(uid: UUID, user: User) -> Preview | None:
    """For its maker alone, so that the record names who chose the file."""
    try:
        if stored_files.is_older(f"{_FOLDER}/{uid}.json", KEPT_FOR):
            clear_out()
        kept = json.loads(_read(uid, ".json"))
    except FileNotFoundError:
        return None
    return Preview(uid, **kept) if kept.pop("user") == user.pk else None


def clear_out() -> None:
    stored_files.clear_out(_FOLDER, KEPT_FOR)


def _read(uid: UUID, ending: str) -> bytes:
    return stored_files.read(f"{_FOLDER}/{uid}{ending}")
