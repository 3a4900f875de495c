"""What has changed in the bank since a consumer last asked."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, Q

from regulations.editions import apply_due_dates, find_regulation
from regulations.refusals import Conflict
from review.models import BankChange
from review.questions import each_json

Kind = BankChange.Kind
START = "0"
# An entry's id, a part of its time, and between two pages the id at which the first began.
CURSOR = r"^(0|[0-9]{1,18}\.[0-9]{8}(\.[0-9]{1,18})?)?$"


@dataclass(frozen=True)
class Changes:
    items: list[dict[str, Any]]
    cursor: str


def since(
    cursor: str, limit: int, regulation: str | None = None, language: str | None = None
) -> Changes:
    """Each question once, at its last change, and as it is now."""
    apply_due_dates()
    position, began = _positions(cursor)
    own = BankChange.objects.filter(question=OuterRef("question"))
    rows = BankChange.objects.filter(~Exists(own.filter(pk__gt=OuterRef("pk"))), pk__gt=position)
    if law := regulation and find_regulation(regulation):
        # Also one that has since been linked to another regulation, which must leave the copy.
        was_linked = Exists(own.filter(revision__chunk__edition__regulation=law))
        rows = rows.filter(Q(was_linked) | Q(question__origin__source__regulation=law))
    if language:
        rows = rows.filter(question__language=language.lower())
    fields = ("pk", "kind", "created_at", "question_id", "question__uid", "revision__number")
    found = list(rows.values_list(*fields, named=True)[: limit + 1])
    shown = found[:limit]
    kinds = _kinds(shown, began)
    # Whatever changes between these two reads gets a later entry, and so comes again.
    questions = dict(each_json((r.question_id for r in shown if r.kind != Kind.WITHDRAWN), "live"))
    if law:
        questions = {pk: each for pk, each in questions.items() if each["regulation"] == law.slug}
    items = [_item(row, kinds[row.question_id], questions.get(row.question_id)) for row in shown]
    if len(found) > limit:
        return Changes(items, f"{_mark(shown[-1])}.{began}")
    return Changes(items, _mark(shown[-1]) if shown else cursor or START)


def _kinds(shown: list[Any], began: int) -> dict[int, set[str]]:
    """What happened to each question. As a subquery, PostgreSQL would read every entry for it."""
    kinds: dict[int, set[str]] = {row.question_id: set() for row in shown}
    if shown:
        entries = BankChange.objects.filter(question__in=kinds, pk__gt=began, pk__lte=shown[-1].pk)
        for question_id, kind in entries.order_by().values_list("question", "kind"):
            kinds[question_id].add(kind)
    return kinds


def _item(row: Any, kinds: set[str], question: dict[str, Any] | None) -> dict[str, Any]:
    kind = next((each for each in (Kind.ACCEPTED, Kind.REVISED) if each in kinds), Kind.UPDATED)
    return {
        "change": (kind if question else Kind.WITHDRAWN).value,
        "id": str(row.question__uid),
        "revision": question["revision"] if question else row.revision__number,
        "at": row.created_at.isoformat(),
        "question": question,
    }


def _mark(row: Any) -> str:
    """With the entry's time, since a restored backup gives the same ids to other entries."""
    return f"{row.pk}.{row.created_at:%S%f}"


def _positions(cursor: str) -> tuple[int, int]:
    if cursor in ("", START):
        return 0, 0
    position, time, *began = cursor.split(".")
    row = BankChange.objects.filter(pk=int(position)).first()
    if row is None or _mark(row) != f"{position}.{time}":
        raise Conflict(
            "This cursor is not from this bank's history, which may have been restored from a "
            "backup. Empty your copy and start again without a cursor."
        )
    return row.pk, int(began[0]) if began else row.pk
