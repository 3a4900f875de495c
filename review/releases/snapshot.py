"""What a release of a bank would hold if it were signed now."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import OuterRef, Q, Subquery

from generation.models import QuestionDraft
from regulations.models import Chunk, Edition
from review.banks.scope import Scope
from review.models import Bank, Effect, Objective, Source
from review.public_json import variants
from review.questions import each_json
from review.record.sources import Sources
from review.releases.files import dumps

Json = dict[str, Any]

_DOUBTS = (Effect.Outcome.TO_CONFIRM.value, variants.CHECK)


class Entry(NamedTuple):
    question: int
    uid: str
    revision: int
    revision_number: int
    # Its number, from 1.
    objective: int
    original: int | None
    language: str
    regulation: str
    edition: str
    provision: str
    type: str
    difficulty: str
    focus: str
    is_unofficial: bool
    is_automatic: bool
    is_bulk: bool
    is_unconfirmed: bool
    # Sorts as the law does.
    place: tuple[int, str, int]
    json_text: str


@dataclass(frozen=True)
class Snapshot:
    bank: Json
    # By the question's key.
    entries: list[Entry]
    objectives: list[Json]
    editions: list[Json]

    @property
    def counts(self) -> Json:
        found = Counter(each.language for each in self.entries)
        by_language = {code: found[code] for code in self.bank["languages"]}
        return {
            "questions": len(self.entries),
            "by_language": by_language,
            "accepted_in_bulk": sum(each.is_bulk for each in self.entries),
        }


def take(bank: Bank) -> Snapshot:
    """Only under the bank's lock is it sure to be of one moment."""
    bank = Bank.objects.get(pk=bank.pk)
    objectives = list(bank.objectives.all())
    entries = list(_entries(bank))
    settings = {
        "slug": bank.slug,
        "name": bank.name,
        "audience": bank.audience,
        "languages": bank.languages,
        "regulations": sorted(bank.regulations.values_list("slug", flat=True)),
    }
    covered = _objectives(bank, objectives, entries)
    return Snapshot(settings, entries, covered, _editions(bank, entries))


def _entries(bank: Bank) -> Iterator[Entry]:
    scope, accepted = Scope(bank), QuestionDraft.objects.exclude(live=None)
    fields = ("pk", "live", "live__number", "original", "provision", "text_language")
    held = accepted.filter(scope.holds()).values_list(*fields, named=True)
    rows = {row.pk: row for row in held}
    places = _Places()
    for pk, data in each_json(sorted(rows), "live", scope):
        row = rows[pk]
        label, law, position = places.of(data["edition"], row.provision)
        yield Entry(
            question=pk,
            uid=data["id"],
            revision=row.live,
            revision_number=row.live__number,
            objective=data["objective"]["number"],
            original=row.original,
            language=data["language"],
            regulation=data["regulation"] or "",
            edition=data["edition"] or "",
            provision=label,
            type=data["type"],
            difficulty=data["difficulty"],
            focus=data["focus"],
            is_unofficial=row.text_language != data["language"],
            is_automatic=bool(data.get("accepted_automatically")),
            is_bulk=bool(data.get("accepted_in_bulk")),
            is_unconfirmed=any(each["check"] in _DOUBTS for each in data["findings"]),
            place=(law, data["language"], position),
            json_text=dumps(data),
        )


class _Places:
    """A provision's label, regulation and position in an edition, which is read once."""

    # After any law.
    _NOWHERE = ("", 2**63, 0)

    def __init__(self) -> None:
        self._known: dict[str | None, dict[int | None, tuple[str, int, int]]] = {None: {}}

    def of(self, edition: str | None, provision: int | None) -> tuple[str, int, int]:
        if edition and edition not in self._known:
            chunks = Chunk.objects.filter(edition__uid=edition)
            rows = chunks.values_list("provision", "label", "edition__regulation", "position")
            self._known[edition] = {row[0]: row[1:] for row in rows}
        return self._known[edition].get(provision, self._NOWHERE)


def _objectives(bank: Bank, objectives: Sequence[Objective], entries: list[Entry]) -> list[Json]:
    provisions = defaultdict(list)
    sources = Source.objects.filter(objective__bank=bank)
    texts = Chunk.objects.filter(provision=OuterRef("provision"))
    # A provision that the current text lacks stands where it once did.
    position = Subquery(texts.order_by("-edition__is_current", "edition").values("position")[:1])
    sources = sources.order_by("provision__regulation", position, "pk")
    for pk, slug, label in sources.values_list(
        "objective", "provision__regulation__slug", "provision__label"
    ):
        provisions[pk].append({"regulation": slug, "label": label})
    held = Counter((each.objective, each.language) for each in entries)
    return [
        {
            "id": str(each.uid),
            "number": number,
            "title": each.title,
            "target": each.target,
            "provisions": provisions[each.pk],
            "accepted": {code: held[number, code] for code in bank.languages},
            "short": {code: max(0, each.target - held[number, code]) for code in bank.languages},
        }
        for number, each in enumerate(objectives, 1)
    ]


def _editions(bank: Bank, entries: list[Entry]) -> list[Json]:
    """Those that its questions quote, and the current texts in its languages."""
    quoted = Counter(each.edition for each in entries if each.edition)
    current = Q(regulation__in=bank.regulations.all(), language__in=bank.languages, is_current=True)
    editions = Edition.objects.filter(current | Q(uid__in=list(quoted)))
    keys = list(editions.order_by("regulation", "pk").values_list("pk", flat=True))
    sources = Sources()
    sources.load([], keys)
    found: list[Json] = json.loads(dumps([sources.edition(pk) for pk in keys]))
    for each in found:
        each.update(was_current=each.pop("is_current"), questions=quoted[each["id"]])
    return found
