"""Compares what matches now with what the recipient of earlier exports holds."""

from collections.abc import Collection, Iterator
from typing import Any

from generation.models import QuestionDraft
from review.exports.entries import Entry
from review.public_json.rows import among

Status = QuestionDraft.Status
_OUT_OF_THE_BANK = (Status.OUTDATED, Status.RETIRED)


class Comparison:
    def __init__(self, held: dict[int, Entry]) -> None:
        # What is still here after the last question has no place in the file.
        self._unmatched = held
        self._replaced: list[tuple[Entry, Entry]] = []

    def is_news(self, entry: Entry) -> bool:
        old = self._unmatched.pop(entry.question, None)
        if old and old.is_as(entry):
            return False
        if old:
            self._replaced.append((old, entry))
        return True

    def removals(
        self, left_out: Collection[int], side: str, sees_drafts: bool, release: str = ""
    ) -> Iterator[tuple[int, dict[str, Any]]]:
        """Each with its question's key. `replaced` says that the new file has its successor."""
        pairs = [*self._replaced, *((old, None) for old in self._unmatched.values())]
        rows = QuestionDraft.objects.filter(among("pk", (old.question for old, _ in pairs)))
        now = {pk: rest for pk, *rest in rows.values_list("pk", "uid", "status", "live")}
        for old, new in sorted(pairs, key=lambda pair: pair[0].question):
            uid, status, live = now[old.question]
            has_left = live is None if side == "live" else status in _OUT_OF_THE_BANK
            # A consumer is not told what became of a question outside the bank.
            is_outdated = sees_drafts and status == Status.OUTDATED
            cause, reason = _why_replaced(old, new) if new else _why_gone(has_left, is_outdated)
            if release and not new and not has_left:
                reason = f"It is not among these questions of the release “{release}”."
            is_replaced = new is not None and old.question not in left_out
            if new:
                reason += (
                    " The file has it as it is now."
                    if is_replaced
                    else " This format cannot hold it as it is now."
                )
            if new and is_replaced and new.category != old.category:
                reason += (
                    " Its category has changed, so check the quizzes that draw from the old one."
                )
            named = {"id": str(uid), "revision": old.revision, "name": old.name(uid)}
            yield old.question, named | {"cause": cause, "replaced": is_replaced, "reason": reason}


def _why_replaced(old: Entry, new: Entry) -> tuple[str, str]:
    if old.revision != new.revision:
        return "revised", f"Revision {new.revision} has taken its place."
    if old.pinpoints == new.pinpoints and old.category != new.category:
        return "moved", "It counts for another objective, or its objective or bank was renamed."
    return "moved", f"Its citation has moved from {old.pinpoints} to {new.pinpoints}."


def _why_gone(has_left: bool, is_outdated: bool) -> tuple[str, str]:
    if not has_left:
        return "not_matching", "It no longer matches the filters."
    if is_outdated:
        return "outdated", "An amendment has outdated it."
    return "withdrawn", "It has been withdrawn from the bank."
