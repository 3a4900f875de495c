"""The impact report: a spreadsheet of what changed and of what became of each question."""

import csv
import io
from collections.abc import Iterator, Sequence

from django.utils import translation

from regulations import editions
from regulations.models import Edition
from review.amendments.impact import Row
from review.amendments.verdicts import Outcome
from review.cells import formula_safe
from review.models import EditionEvent

COLUMNS = (
    "Item", "Provision", "Outcome", "Reason", "Old words", "New words",
    "Question", "Question id", "Revision", "Accepted before", "By", "When",
)  # fmt: skip


def impact_csv(
    old: Edition | None, new: Edition, rows: Sequence[Row], event: EditionEvent | None
) -> bytes:
    file = io.StringIO()
    writer = csv.DictWriter(file, COLUMNS, quoting=csv.QUOTE_ALL)
    writer.writeheader()
    with translation.override(None):
        records = [_texts(old, new, event), *_questions(rows), *_provisions(old, new)]
    for record in records:
        writer.writerow({column: formula_safe(cell) for column, cell in record.items()})
    # The byte-order mark is what tells Excel that this is UTF-8.
    return file.getvalue().encode("utf-8-sig")


def _texts(old: Edition | None, new: Edition, event: EditionEvent | None) -> dict[str, str]:
    return {
        "Item": "Text",
        "Provision": new.title,
        "Outcome": str(event) if event else "Not current yet: this is what would happen",
        "Reason": event.doubt if event else " ".join([new.doubt, *editions.cautions(new)]).strip(),
        "Old words": old.file_name if old else "",
        "New words": new.file_name,
        "By": event.user_name if event else "",
        "When": event.created_at.isoformat(timespec="seconds") if event else "",
    }


def _questions(rows: Sequence[Row]) -> Iterator[dict[str, str]]:
    for row in sorted(rows, key=lambda row: list(Outcome).index(row.outcome)):
        passages = [each for reason in row.reasons for each in reason.passages]
        review = row.confirmation
        yield {
            "Item": "Question",
            "Provision": row.pinpoints,
            "Outcome": "Confirmed" if review else str(row.outcome.label),
            "Reason": " ".join(reason.message for reason in row.reasons),
            "Old words": "\n".join(each.old for each in passages if each.old),
            "New words": "\n".join(each.new for each in passages if each.new),
            "Question": row.revision.stem,
            "Question id": str(row.revision.question.uid),
            "Revision": str(row.revision.number),
            "Accepted before": "Yes" if row.was_approved else "No",
            "By": review.reviewer_name if review else "",
            "When": review.created_at.isoformat(timespec="seconds") if review else "",
        }


def _provisions(old: Edition | None, new: Edition) -> Iterator[dict[str, str]]:
    for pair in editions.comparison(old, new).changed:
        for passages in pair.changes() or [pair.titles()]:
            yield {
                "Item": "Provision",
                "Provision": passages.pinpoint,
                "Outcome": pair.kind.capitalize(),
                "Reason": f"It was {pair.old.chunk.label}." if pair.old and pair.is_moved else "",
                "Old words": passages.old,
                "New words": passages.new,
            }
