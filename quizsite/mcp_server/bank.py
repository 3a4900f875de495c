"""Tools that search and export the questions."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from quizsite.api.paging import Text
from quizsite.mcp_server.arguments import (
    BankSlug,
    Json,
    Label,
    Language,
    Objective,
    Offset,
    Release,
    Slug,
)
from quizsite.mcp_server.caller import Caller
from review import permissions
from review.exports import files
from review.exports.selecting import Wanted
from review.exports.writing import Order, Taker
from review.formats import FORMATS
from review.models import Export
from review.questions import json_of

Words = Annotated[Text, Field(description="Words that must all be in the question")]
Status = Annotated[
    Literal["accepted", "pending", "rejected", "discarded", "outdated", "retired", "all"],
    Field(description="`accepted` is the bank. Any other needs a reviewer's key."),
]
Difficulty = Literal["", "easy", "medium", "hard"]
Type = Annotated[Text, Field(description="Such as `multiple_choice`, `numerical` or `essay`")]
FormatName = Annotated[str, Field(json_schema_extra={"enum": [*FORMATS]})]

_LONGEST_SHOWN_FILE = 30_000
_LOSSES_SHOWN = 100
_BINARY = ("zip", "docx", "xlsx")


@dataclass(frozen=True)
class Bank:
    caller: Caller
    # An assistant never chooses where a file is written.
    export_folder: Path

    def search_bank(
        self,
        query: Words = "",
        regulation: Slug = "",
        provision: Label = "",
        language: Language = "",
        type: Type = "",
        difficulty: Difficulty = "",
        status: Status = "accepted",
        limit: Annotated[int, Field(ge=1, le=50)] = 10,
        offset: Offset = 0,
        bank: BankSlug = "",
        objective: Objective = "",
        release: Release = "",
    ) -> Json:
        """Questions with their keys, explanations and the words of the law that prove them.

        With a release, tell the user of any `warning` under `release`.
        """
        user = self.caller.require(permissions.PULL_BANK).user
        filters = _filters(query, regulation, provision, language, type, difficulty, status)
        wanted = Wanted(filters | {"bank": bank, "objective": objective, "release": release}, user)
        self.caller.require(wanted.permission)
        end = offset + limit
        reply: Json
        if released := wanted.released:
            total, page = released.count(), released.page(limit, skip=offset)
            reply = {"questions": list(page.values()), "release": released.notice(page)}
        else:
            found = wanted.keys(as_stored=True)
            total = len(found)
            reply = {"questions": json_of(found[offset:end], wanted.side, wanted.scope)}
        return {"total": total, **reply, "next_offset": end if end < total else None}

    def export_questions(
        self,
        format: FormatName,
        query: Words = "",
        regulation: Slug = "",
        provision: Label = "",
        language: Language = "",
        type: Type = "",
        difficulty: Difficulty = "",
        status: Status = "accepted",
        since: Annotated[Text, Field(description="An earlier export's id, for its changes")] = "",
        bank: BankSlug = "",
        objective: Objective = "",
        release: Release = "",
    ) -> Json:
        """Writes a file for Moodle, Canvas, a spreadsheet or a program, and gives its path.

        A small text file is also given as `content`. Tell the user of every question under
        `left_out`, `weakened` and `to_remove`, and of any `warning`. The export is logged.
        """
        key = self.caller.require(permissions.PULL_BANK)
        status_filter = "" if status == "accepted" else status
        filters = _filters(query, regulation, provision, language, type, difficulty, status_filter)
        filters |= {"bank": bank, "objective": objective, "release": release}
        order = Order(Taker(Export.Via.MCP, key.user, key.name), format, filters, since)
        path = self.export_folder / f"{order.uid.hex[:8]}-{order.file_name}"
        with files.writing_to(path):
            self.export_folder.mkdir(parents=True, exist_ok=True)
        export = files.to_file(order, path)
        reply = {"id": str(export.uid), "path": str(path), "questions": export.questions}
        for name, rows in export.lists.items():
            reply |= {f"{name}_count": len(rows), name: rows[:_LOSSES_SHOWN]}
        if (released := order.wanted.released) and released.since.warning:
            reply["warning"] = released.since.warning
        if export.size <= _LONGEST_SHOWN_FILE and not path.name.endswith(_BINARY):
            reply["content"] = path.read_text("utf-8-sig")
        return reply


def _filters(*values: str) -> dict[str, str]:
    names = ("q", "regulation", "provision", "language", "type", "difficulty", "status")
    return dict(zip(names, values, strict=True))
