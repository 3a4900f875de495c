"""The acts that a bank's provisions leave the detail to, and that are not loaded."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any
from uuid import UUID

from regulations import named_acts
from regulations.chunks import SectionType
from regulations.citations import identifier_of
from regulations.delegations import Delegation, Kind, delegations_in
from regulations.models import Chunk, Edition
from regulations.named_acts import NamedAct, acts_named_in

_MADE_UNDER = {
    Kind.DELEGATED: re.compile(r"delegated|delegiert|délégué|delegad|delegat", re.IGNORECASE),
    Kind.IMPLEMENTING: re.compile(
        r"implementing|durchführungs|d['’]exécution|de ejecución|di esecuzione|uitvoerings", re.I
    ),
}
# "Having regard to Regulation ..., and in particular Article 57 thereof"
_LEGAL_BASIS = re.compile(r"(?:in particular|insbesondere|notamment|en particulier) (.*)")
_BRACKET_OR_PARAGRAPH = re.compile(
    r"\(\w+\)|(?:Absatz|Absätze|paragraphes?) \d+(?: (?:und|et) \d\b)?"
)
_OPENING = (SectionType.TITLE, SectionType.PREAMBLE, SectionType.CITATION)


@dataclass
class OtherAct:
    kind: Kind
    # Empty unless the text names it.
    name: str
    # The text that points to it, and where.
    edition: Edition
    places: list[tuple[Chunk, Delegation]] = field(default_factory=list)

    @property
    def labels(self) -> list[str]:
        return list(dict.fromkeys(chunk.label for chunk, _ in self.places))

    def to_json(self) -> dict[str, Any]:
        return {
            "kind": self.kind.value,
            "act": self.name or None,
            "regulation": self.edition.regulation.slug,
            "places": [
                {"provision": chunk.label, "pinpoint": each.pinpoint, "words": each.words}
                for chunk, each in self.places
            ],
        }


def not_loaded(chunks: Iterable[Chunk]) -> list[OtherAct]:
    """For each text, first the acts that it provides for, and then those that it names."""
    loaded = _Loaded()
    found: dict[tuple[int, str], OtherAct] = {}
    for chunk in chunks:
        for each in _delegations(chunk.edition.uid, chunk, identifier_of(chunk.edition)):
            if not loaded.has(each, chunk.edition):
                key, name = (each.act.key, each.act.name) if each.act else (each.kind, "")
                act = OtherAct(each.kind, name, chunk.edition)
                found.setdefault((chunk.edition_id, key), act).places.append((chunk, each))
    kinds = list(Kind)
    return sorted(found.values(), key=lambda a: (a.edition.pk, kinds.index(a.kind), -len(a.places)))


class _Loaded:
    def __init__(self) -> None:
        editions = list(Edition.objects.filter(is_current=True).select_related("regulation"))
        self._keys: dict[int, set[str]] = defaultdict(set)
        self._titles: list[str] = []
        made_under: dict[int, Kind] = {}
        for edition in editions:
            # A title may go on to name the acts that it amends.
            name = identifier_of(edition) or edition.title
            acts = acts_named_in(name)
            own = (act.key for act in acts if act.start == acts[0].start)
            self._keys[edition.regulation_id].update(own)
            self._titles += map(named_acts.key_of_name, (edition.title, name))
            for kind, words in _MADE_UNDER.items():
                if words.search(name):
                    made_under[edition.pk] = kind
        self._all_keys = set().union(*self._keys.values())
        # The kind, the empowering act's key, and the label of the provision that empowers.
        self._powers_used: set[tuple[Kind, str, str]] = set()
        openings = Chunk.objects.filter(edition__in=made_under, section_type__in=_OPENING)
        for edition_id, text in openings.values_list("edition", "content"):
            self._powers_used |= {(made_under[edition_id], *each) for each in _legal_bases(text)}

    def has(self, delegation: Delegation, edition: Edition) -> bool:
        if act := delegation.act:
            titles = (f" {title} " for title in self._titles)
            is_title = " " in act.key or len(act.key) > len("act")
            return act.key in self._all_keys or (
                is_title and any(f" {act.key} " in t for t in titles)
            )
        return any(
            (delegation.kind, key, label) in self._powers_used
            for key in self._keys[edition.regulation_id]
            for label in delegation.under
        )


def _legal_bases(text: str) -> Iterable[tuple[str, str]]:
    for line in text.splitlines():
        if (basis := _LEGAL_BASIS.search(line)) and (acts := acts_named_in(line[: basis.start()])):
            for number in re.findall(r"\b\d+[a-z]?\b", _BRACKET_OR_PARAGRAPH.sub("", basis[1])):
                yield acts[0].key, f"Article {number}"


@lru_cache(maxsize=2048)
def _delegations(edition: UUID, chunk: Chunk, identifier: str) -> list[Delegation]:
    """Chunks never change. The uid is in the key because another database may reuse the id."""
    cfr_title = named_acts.cfr_title_of(identifier)
    return delegations_in(chunk.parsed(), cfr_title, _short_names(edition))


@lru_cache(maxsize=16)
def _short_names(edition: UUID) -> dict[str, NamedAct]:
    defining = Chunk.objects.filter(edition__uid=edition, content__contains=" means the ")
    return named_acts.short_names_in("\n".join(defining.values_list("content", flat=True)))
