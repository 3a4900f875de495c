"""A release's questions on their way out. Nothing in them comes from the bank as it is now."""

import json
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import islice
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext

from generation.models import QuestionDraft
from regulations.refusals import NotFound, Refused
from review.banks.filing import Json
from review.banks.membership import find_bank
from review.models.releases import ReleasedQuestion
from review.public_json.rows import among
from review.releases import reading, since

FILTERS = ("bank", "release", *reading.FILTERS)


class Released:
    def __init__(self, query: Mapping[str, Any]) -> None:
        """It names a `release`. `filters` then has the ids of that and of any objective."""
        given = {name: str(value) for name, value in query.items() if value}
        if given.get("status") == QuestionDraft.Status.ACCEPTED:
            del given["status"]
        if unfit := [name for name in given if name not in FILTERS]:
            raise Refused(
                gettext(
                    "A release is fixed as it was signed, so %(filter)r does not apply to it. "
                    "Narrow it by %(filters)s."
                )
                % {"filter": unfit[0], "filters": ", ".join(reading.FILTERS)}
            )
        bank = find_bank(given.pop("bank")) if "bank" in given else None
        self.release = release = reading.find_release(given.pop("release"), bank)
        self.objective_title = ""
        if "objective" in given:
            objective = reading.find_objective(release, given["objective"])
            given["objective"], self.objective_title = objective["id"], objective["title"]
        self.filters = {"bank": release.bank.slug, "release": str(release.uid), **given}
        self._rows = reading.selected(release, given)

    @property
    def bank_name(self) -> str:
        return str(self.release.manifest["bank"]["name"])

    @cached_property
    def since(self) -> since.Since:
        return since.of(self.release)

    @cached_property
    def outdated(self) -> set[int]:
        """The keys of those, in the whole release, that are outdated, corrected or withdrawn."""
        return self.since.grave

    def count(self) -> int:
        return self._rows.count()

    def each_json(self, *, as_stored: bool) -> Iterator[tuple[int, Json]]:
        """Oldest first, or else by language and objective and then as in the law."""
        order = ("question",) if as_stored else ("language", "objective", "position")
        return self._read(self._rows.order_by(*order))

    def page(self, limit: int, *, after: int = 0, skip: int = 0) -> dict[int, Json]:
        """By the question's key, oldest first."""
        rows = self._rows.filter(question__gt=after).order_by("question")
        return dict(islice(self._read(rows[skip:]), limit))

    def one(self, uid: UUID) -> Json:
        for _, data in self._read(self._rows.filter(question__uid=uid)):
            return data
        raise NotFound(f"The release {self.release.name!r} has no such question.")

    def notice(self, questions: Iterable[int]) -> Json:
        """What goes beside those questions, since what became of them cannot go in them."""
        stale = QuestionDraft.objects.filter(among("pk", self.outdated.intersection(questions)))
        return {
            "id": str(self.release.uid),
            "bank": self.release.bank.slug,
            "name": self.release.name,
            "warning": self.since.warning or None,
            "outdated": len(self.outdated),
            "outdated_ids": [
                str(uid) for uid in stale.order_by("pk").values_list("uid", flat=True)
            ],
        }

    def _read(self, rows: QuerySet[ReleasedQuestion]) -> Iterator[tuple[int, Json]]:
        for pk, text in reading.in_batches(rows, "question", "json_text"):
            yield pk, json.loads(text)
