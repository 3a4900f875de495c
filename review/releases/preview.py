"""What a person looks at before signing, and whether it is still so when they sign."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from django.utils.translation import gettext

from regulations.editions import apply_due_dates
from regulations.refusals import Conflict, Refused
from review.models import Bank
from review.releases import files, shortfalls, snapshot

_DIGEST_LENGTH = 10


class Preview:
    def __init__(self, bank: Bank) -> None:
        self.snapshot = snapshot.take(bank)
        self.shortfalls = shortfalls.of(self.snapshot)

    @cached_property
    def seen(self) -> str:
        """The count and a digest of each part, so that a refusal can say which has changed."""
        now = self.snapshot
        parts = [
            [(each.question, each.revision, each.objective) for each in now.entries],
            [[each[n] for n in ("id", "title", "target", "provisions")] for each in now.objectives],
            [each | {"questions": None} for each in now.editions],
            now.bank,
            self.shortfalls,
        ]
        digests = [files.sha256_of([files.dumps(part)])[:_DIGEST_LENGTH] for part in parts]
        return "-".join([str(len(now.entries)), *digests])

    def to_json(self) -> dict[str, Any]:
        now = self.snapshot
        return {
            "bank": now.bank,
            "counts": now.counts,
            "editions": now.editions,
            "objectives": now.objectives,
            "shortfalls": self.shortfalls,
        }

    def check_is_as(self, seen: str) -> None:
        if seen == self.seen:
            return
        then, now = seen.split("-"), self.seen.split("-")
        if len(then) != len(now) or not then[0].isdecimal():
            raise Refused(gettext("This does not come from a preview. Look at the bank again."))
        raise Conflict(
            gettext(
                "The bank has changed since you looked, so nothing was signed. %(reasons)s "
                "Look at it again."
            )
            % {"reasons": " ".join(_reasons(then, now))}
        )


def of(bank: Bank) -> Preview:
    apply_due_dates()
    return Preview(bank)


def _reasons(then: list[str], now: list[str]) -> Iterator[str]:
    count, questions, objectives, editions, settings, short = map(str.__ne__, then, now)
    if count:
        yield gettext("Its number of accepted questions was %(then)s, and is now %(now)s.") % {
            "then": then[0][:12],
            "now": now[0],
        }
    elif questions:
        yield gettext("A question was reworded, replaced, or moved to another objective.")
    if objectives:
        yield gettext("Its objectives have changed.")
    if editions:
        yield gettext("A text of the law has changed.")
    if settings:
        yield gettext("Its name, audience, languages or regulations have changed.")
    if short and not (count or questions or objectives):
        yield gettext("What falls short is no longer the same.")
