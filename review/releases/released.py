"""Each question of a release with what the dossier says of it."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.db.models.functions import Coalesce

from review.models import Review
from review.models.releases import Release, ReleasedQuestion
from review.releases import files
from review.releases.reading import in_batches
from review.releases.since import Since

Json = dict[str, Any]


@dataclass
class Released:
    # Its public JSON.
    data: Json
    objective: Json
    provision: str
    # What has happened to it since. Empty if nothing has.
    state: str
    # None for a reader who may not see the record.
    record: Json | None

    @cached_property
    def revision(self) -> Json:
        revisions = self.record["revisions"] if self.record else []
        return next((each for each in revisions if each["number"] == self.data["revision"]), {})

    @cached_property
    def approvals(self) -> list[Json]:
        """Who approved this wording. A consumer learns only when the last of them did."""
        if self.record is None:
            at = files.with_times(files.dumps({"at": self.data.get("accepted_at")}))["at"]
            *earlier, last = self.data.get("approved_by") or [None]
            bulk = self.data.get("accepted_in_bulk")
            return [*({"by": name} for name in earlier), {"by": last, "at": at, "bulk": bulk}]
        own = [
            each
            for each in self.record["decisions"]
            if each["revision"] == self.data["revision"] and not each["undone_by"]
        ]
        accepted = [each for each in own if each["action"] == Review.Action.ACCEPT][-1:]
        followed = [entry for each in accepted for entry in each["follows"]]
        opinions = [each for each in own if each["action"] == Review.Action.APPROVE]
        return [*(each for each in opinions if each["entry"] in followed), *accepted]


def by_objective(release: Release) -> QuerySet[ReleasedQuestion]:
    """The order for a reader, with each translation after its original."""
    rows = release.questions.alias(first=Coalesce("question__original", "question"))
    return rows.order_by("objective", "first", "question")


def each_released(release: Release, later: Since, with_record: bool) -> Iterator[Released]:
    fields = ["question", "objective", "provision", "json_text"]
    fields += ["packed_history"] if with_record else []
    for pk, number, provision, text, *history in in_batches(by_objective(release), *fields):
        yield Released(
            data=json.loads(text),
            objective=release.manifest["objectives"][number - 1],
            provision=provision,
            state=later.states.get(pk, ""),
            record=files.with_times(files.history_line(*history)) if history else None,
        )
