"""What differs between two releases, or between a release and its bank as it is now."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

from regulations.editions import apply_due_dates
from review.differences import Difference, Wording, compare
from review.models import Bank
from review.models.releases import Release
from review.releases import snapshot
from review.releases.reading import in_batches

Json = dict[str, Any]

KINDS = ("added", "removed", "reworded", "moved", "evidence_changed")
_SETTINGS = ("name", "audience", "languages", "regulations")


class Held(NamedTuple):
    revision: int
    objective: int
    provision: str
    json_text: str


@dataclass(frozen=True)
class Side:
    # None for the bank as it is now.
    release: Release | None
    bank: Json
    objectives: list[Json]
    editions: list[Json]
    # By the question's key, in the order of the law.
    held: dict[int, Held]

    @classmethod
    def of_release(cls, release: Release) -> Self:
        rows = in_batches(release.questions.order_by("position"), "question", *Held._fields)
        held = {pk: Held(*rest) for pk, *rest in rows}
        signed = release.manifest
        return cls(release, signed["bank"], signed["objectives"], signed["editions"], held)

    @classmethod
    def of_bank(cls, bank: Bank) -> Self:
        apply_due_dates()
        now = snapshot.take(bank)
        held = {
            each.question: Held(each.revision, each.objective, each.provision, each.json_text)
            for each in sorted(now.entries, key=lambda each: each.place)
        }
        return cls(None, now.bank, now.objectives, now.editions, held)

    def objective_of(self, question: int) -> Json:
        objective = self.objectives[self.held[question].objective - 1]
        return {name: objective[name] for name in ("id", "number", "title")}

    def data(self, question: int) -> Json:
        data: Json = json.loads(self.held[question].json_text)
        return data

    def to_json(self) -> Json | None:
        if self.release is None:
            return None
        return {name: self.release.manifest[name] for name in ("id", "name", "signed_at")}


class Comparison:
    def __init__(self, old: Release, new: Release | None = None) -> None:
        """With no second release, against the first one's bank."""
        self.old = Side.of_release(old)
        self.new = Side.of_release(new) if new else Side.of_bank(old.bank)

    @cached_property
    def questions(self) -> dict[str, list[int]]:
        """Their keys, by the kind of change. A moved one may also be reworded."""
        old, new = self.old, self.new
        both = [pk for pk in new.held if pk in old.held]
        reworded = {pk for pk in both if old.held[pk].revision != new.held[pk].revision}
        return {
            "added": [pk for pk in new.held if pk not in old.held],
            "removed": [pk for pk in old.held if pk not in new.held],
            "reworded": [pk for pk in both if pk in reworded],
            "moved": [
                pk for pk in both if old.objective_of(pk)["id"] != new.objective_of(pk)["id"]
            ],
            "evidence_changed": [pk for pk in both if pk not in reworded and self._cites_anew(pk)],
        }

    @property
    def counts(self) -> dict[str, int]:
        changed = {pk for keys in self.questions.values() for pk in keys}
        counts = {kind: len(keys) for kind, keys in self.questions.items()}
        return counts | {"unchanged": len(self.new.held.keys() - changed)}

    @property
    def is_same(self) -> bool:
        parts = (*self.questions.values(), *self.editions.values(), self.objectives, self.settings)
        return not any(parts)

    def row(self, kind: str, question: int) -> Json:
        side = self.old if kind == "removed" else self.new
        data = side.data(question)
        row = {
            name: data[name] for name in ("id", "revision", "language", "regulation", "question")
        }
        row |= {
            "provision": side.held[question].provision,
            "objective": side.objective_of(question),
        }
        if kind == "moved":
            row["from_objective"] = self.old.objective_of(question)
        elif kind in ("reworded", "evidence_changed"):
            before = self.old.data(question)
            found = compare(_wording(before), _wording(data))
            row |= {"from_revision": before["revision"], "differences": found}
        return row

    @cached_property
    def editions(self) -> dict[str, list[Json]]:
        old, new = ({each["id"]: each for each in side.editions} for side in (self.old, self.new))
        return {
            "added": [each for uid, each in new.items() if uid not in old],
            "removed": [each for uid, each in old.items() if uid not in new],
        }

    @cached_property
    def objectives(self) -> list[Json]:
        """Those whose title, target, provisions or coverage differ. A new number is no change."""
        old, new = ({each["id"]: each for each in side.objectives} for side in (self.old, self.new))
        return [
            {"id": uid, "before": old.get(uid), "after": new.get(uid)}
            for uid in {**new, **old}
            if _substance(old.get(uid)) != _substance(new.get(uid))
        ]

    @cached_property
    def settings(self) -> list[Json]:
        old, new = self.old.bank, self.new.bank
        return [
            {"name": n, "before": old[n], "after": new[n]} for n in _SETTINGS if old[n] != new[n]
        ]

    def to_json(self) -> Json:
        return {
            "before": self.old.to_json(),
            "after": self.new.to_json(),
            "same": self.is_same,
            "counts": self.counts,
            **{kind: list(self._rows_json(kind)) for kind in KINDS},
            "editions": self.editions,
            "objectives": self.objectives,
            "settings": self.settings,
        }

    def _rows_json(self, kind: str) -> Iterator[Json]:
        for pk in self.questions[kind]:
            row = self.row(kind, pk)
            if "differences" in row:
                row["differences"] = list(map(_difference_json, row["differences"]))
            yield row

    def _cites_anew(self, question: int) -> bool:
        """An amendment can move a quote to another pinpoint, with no new revision."""
        if self.old.held[question].json_text == self.new.held[question].json_text:
            return False
        return bool(self.old.data(question)["evidence"] != self.new.data(question)["evidence"])


def _wording(data: Json) -> Wording:
    quotes = [(each["pinpoint"], each["quote"]) for each in data["evidence"]]
    return Wording(data, data["difficulty"], quotes)


def _difference_json(difference: Difference) -> Json:
    pieces = [list(piece) for piece in difference.pieces]
    return {"label": difference.label, "pieces": pieces, "note": difference.note}


def _substance(objective: Json | None) -> Json | None:
    if objective is None:
        return None
    provisions = {(each["regulation"], each["label"]) for each in objective["provisions"]}
    return objective | {"number": None, "provisions": provisions}
