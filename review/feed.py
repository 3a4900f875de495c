"""What has changed in the bank since a consumer last asked."""

import hashlib
import json
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, Max, Min, OuterRef, Q

from generation.models import QuestionDraft
from regulations.editions import apply_due_dates, find_regulation
from regulations.refusals import Conflict
from review.banks.scope import Scope
from review.models import BankChange
from review.public_json.rows import among
from review.questions import each_json

Kind = BankChange.Kind
START = "0"
# An entry's id, a part of its time, and between two pages the id at which the first began.
# In the feed of a named bank, a seal follows.
CURSOR = r"^(0|[0-9]{1,18}\.[0-9]{8}(\.[0-9]{1,18})?(-[0-9a-f]{16})?)?$"


@dataclass(frozen=True)
class Changes:
    items: list[dict[str, Any]]
    cursor: str


class _Members:
    """The questions of a named bank that the feed has ever had, and where each stands now.

    An edit of the objectives moves questions in, out and about, and the feed has no entry for it.
    So a cursor is sealed with the places of those before it, and is refused once they differ.
    """

    def __init__(self, scope: Scope, language: str | None) -> None:
        # Read first, so that no entry up to here is of a question that is missing below.
        self.newest: int = BankChange.objects.aggregate(pk=Max("pk"))["pk"] or 0
        questions = QuestionDraft.objects.all()
        self.places = scope.places(questions.filter(language=language) if language else questions)
        entries = BankChange.objects.filter(among("question", self.places)).order_by()
        self._firsts = sorted(entries.values_list("question").annotate(Min("pk")))

    def seal(self, position: int) -> str:
        before = [(pk, self.places[pk]) for pk, first in self._firsts if first <= position]
        return hashlib.sha256(json.dumps(before).encode()).hexdigest()[:16]


def since(
    cursor: str,
    limit: int,
    regulation: str | None = None,
    language: str | None = None,
    scope: Scope | None = None,
) -> Changes:
    """Each question once, at its last change, and as it is now."""
    apply_due_dates()
    mark, _, seal = cursor.partition("-")
    position, began = _positions(mark)
    members = _Members(scope, language and language.lower()) if scope else None
    if position and seal != (members.seal(position) if members else ""):
        raise Conflict(
            "Since this cursor, a change of the bank or its objectives has moved questions in, out "
            "or about; or the cursor is for other filters. Start a new copy, without a cursor."
        )
    own = BankChange.objects.filter(question=OuterRef("question"))
    rows = BankChange.objects.filter(~Exists(own.filter(pk__gt=OuterRef("pk"))), pk__gt=position)
    if law := regulation and find_regulation(regulation):
        # Also one that has since been linked to another regulation, which must leave the copy.
        was_linked = Exists(own.filter(revision__chunk__edition__regulation=law))
        rows = rows.filter(Q(was_linked) | Q(question__origin__source__regulation=law))
    if language:
        rows = rows.filter(question__language=language.lower())
    if members:
        rows = rows.filter(among("question", members.places), pk__lte=members.newest)
    fields = ("pk", "kind", "created_at", "question_id", "question__uid", "revision__number")
    found = list(rows.values_list(*fields, named=True)[: limit + 1])
    shown = found[:limit]
    kinds = _kinds(shown, began)
    # Whatever changes between these two reads gets a later entry, and so comes again.
    questions = dict(each_json((r.question_id for r in shown if r.kind != Kind.WITHDRAWN), "live"))
    if law:
        questions = {pk: each for pk, each in questions.items() if each["regulation"] == law.slug}
    if members:
        questions = {pk: each | members.places[pk] for pk, each in questions.items()}
    items = [_item(row, kinds[row.question_id], questions.get(row.question_id)) for row in shown]
    if not shown:
        return Changes(items, cursor or START)
    following = _mark(shown[-1]) + (f".{began}" if len(found) > limit else "")
    return Changes(items, f"{following}-{members.seal(shown[-1].pk)}" if members else following)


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
