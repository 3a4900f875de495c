"""Puts the JSON of a batch of revisions together, with the same few queries for any batch."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from django.db.models import F, QuerySet

from generation.models import QuestionDraft, Revision
from review.public_json import checks, variants
from review.public_json.content import KeyOrders
from review.public_json.law import Sources
from review.public_json.rows import among

_ACCEPTED = QuestionDraft.Status.ACCEPTED.value
_DISCARDED = QuestionDraft.Status.DISCARDED.value
_OF_THE_REVISION = (
    *("pk", "question_id", "number", "chunk_id", "content", "difficulty", "focus", "generator"),
    *("model", "refinement_notes", "refiner_model", "author_id"),
)
_OF_THE_QUESTION = {
    "uid": F("question__uid"),
    "status": F("question__status"),
    "language": F("question__language"),
    "live": F("question__live"),
    "discard_reason": F("question__discard_reason"),
    "twin": F("question__twin__uid"),
    "original": F("question__original__uid"),
    "originals_live": F("question__original__live"),
}
_OF_THE_ORIGIN = ("origin__citation", "origin__category", "origin__source__regulation__slug")


class Builder:
    """It remembers the law that it has read, so one serves all the batches of an export."""

    def __init__(self) -> None:
        self._sources = Sources()
        self._key_orders = KeyOrders()

    def of_questions(self, pks: Collection[int], side: str) -> dict[int, dict[str, Any]]:
        """By the question's key. One that has no such revision is missing."""
        current = QuestionDraft.objects.filter(among("pk", pks)).values(side)
        return self.of_revisions(Revision.objects.filter(pk__in=current))

    def of_revisions(self, revisions: QuerySet[Revision]) -> dict[int, dict[str, Any]]:
        """By the question's key, so for one revision of each."""
        wide = revisions.order_by().annotate(**_OF_THE_QUESTION)
        rows = list(wide.values_list(*_OF_THE_REVISION, *_OF_THE_QUESTION, named=True))
        anchors = self._sources.anchors({row.pk: row.chunk_id for row in rows})
        origins = _origins([row.question_id for row in rows if row.pk not in anchors])
        findings = checks.findings_of([row.pk for row in rows])
        acceptances = checks.acceptances_of([row.pk for row in rows if _is_accepted(row)])
        enemies = _enemies([row.question_id for row in rows])
        flags = variants.flags_of({row.pk: row.originals_live for row in rows if row.original})
        found = {}
        for row in rows:
            status = _ACCEPTED if row.pk == row.live else row.status
            source, grounds = anchors.get(row.pk) or (None, [])
            data = found[row.question_id] = {
                "id": str(row.uid),
                "revision": row.number,
                "status": status,
                "language": row.language,
                "regulation": source and source.regulation,
                "edition": source and source.edition,
                **self._key_orders.restore(row.content),
                "difficulty": row.difficulty,
                "focus": row.focus,
                "generator": row.generator,
                "model": row.model,
                **(source.json(grounds) if source else origins[row.question_id]),
                "findings": findings.get(row.pk, []),
                "edited": row.author_id is not None,
                # Beside an accepted question, only those that a consumer can get.
                "enemies": sorted(
                    uid
                    for uid, is_live in enemies.get(row.question_id, ())
                    if is_live or status != _ACCEPTED
                ),
                **acceptances.get(row.pk, {}),
            }
            if row.original:
                is_official = source is not None and source.language == row.language
                data["variant_of"] = str(row.original)
                data["translation"] = "official" if is_official else "unofficial"
                data["findings"] = [*flags.get(row.pk, ()), *data["findings"]]
            if row.refiner_model:
                data.update(refinement_notes=row.refinement_notes, refiner_model=row.refiner_model)
            if status == _DISCARDED:
                twin = row.twin and str(row.twin)
                data.update(discard_reason=row.discard_reason, duplicate_of=twin)
        return found


def _is_accepted(row: Any) -> bool:
    return bool(row.pk == row.live or row.status == _ACCEPTED)


def _origins(questions: list[int]) -> dict[int, dict[str, Any]]:
    """A question with no provision keeps what its file said."""
    rows = QuestionDraft.objects.filter(pk__in=questions)
    return {
        pk: {"regulation": slug, "source_reference": citation or "", "category": category or []}
        | {"evidence": []}
        | ({"citation": citation} if citation else {})
        for pk, citation, category, slug in rows.values_list("pk", *_OF_THE_ORIGIN)
    }


def _enemies(questions: list[int]) -> dict[int, list[tuple[str, bool]]]:
    pairs = QuestionDraft.enemies.through.objects.filter(among("from_questiondraft", questions))
    found = defaultdict(list)
    for pk, uid, live in pairs.values_list(
        "from_questiondraft", "to_questiondraft__uid", "to_questiondraft__live"
    ):
        found[pk].append((str(uid), live is not None))
    return found
