"""The texts that a bank draws on, and what has become of its objectives' provisions in them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from regulations.models import Edition, Regulation
from review.insights.outlines import Place, outlines
from review.models import Bank, Objective, Source
from review.stored_names import language_in_words


@dataclass(frozen=True)
class Text:
    """A regulation as a bank's questions are written on it."""

    edition: Edition
    # The bank's languages in which it has no official text.
    lacks: list[str]

    @property
    def short_name(self) -> str:
        return self.edition.identifier or self.edition.title

    @property
    def lacking(self) -> str:
        return ", ".join(map(language_in_words, self.lacks))


@dataclass(frozen=True)
class Drawn:
    """One provision of one objective."""

    source: Source
    text: Text
    # None once the current text no longer has it.
    place: Place | None
    # An earlier objective that has it too, and so gets its questions.
    claimed_by: Objective | None

    @property
    def label(self) -> str:
        return self.place.label if self.place else self.source.provision.label

    @property
    def title(self) -> str:
        return self.place.title if self.place else self.label

    @property
    def is_repealed(self) -> bool:
        return not (self.place and self.place.has_text)

    @property
    def is_usable(self) -> bool:
        return not self.is_repealed and not self.source.provision.excluded


def texts_of(regulations: Iterable[Regulation], languages: Sequence[str]) -> list[Text]:
    """Each in the first of the languages, or else in the one that it was first uploaded in."""
    editions: dict[int, list[Edition]] = defaultdict(list)
    for edition in Edition.objects.filter(regulation__in=regulations).select_related("regulation"):
        editions[edition.regulation_id].append(edition)
    texts = []
    for own in editions.values():
        if current := {each.language: each for each in own if each.is_current}:
            preferred = (*languages[:1], *(each.language for each in own))
            edition = next(current[code] for code in preferred if code in current)
            texts.append(Text(edition, [code for code in languages if code not in current]))
    return texts


def drawn_on(bank: Bank, texts: Sequence[Text]) -> dict[int, list[Drawn]]:
    """By objective, in the order of the texts and then of the law."""
    by_regulation = {text.edition.regulation_id: text for text in texts}
    outlined = outlines(text.edition for text in texts).values()
    places = {place.provision_id: place for outline in outlined for place in outline}
    sources = Source.objects.filter(objective__bank=bank, provision__regulation__in=by_regulation)
    firsts: dict[int, Objective] = {}
    found: dict[int, list[Drawn]] = defaultdict(list)
    for source in sources.select_related("provision", "objective").order_by("objective__position"):
        text, provision = by_regulation[source.provision.regulation_id], source.provision_id
        drawn = Drawn(source, text, places.get(provision), firsts.get(provision))
        found[source.objective_id].append(drawn)
        firsts.setdefault(provision, source.objective)
    order = {provision: rank for rank, provision in enumerate(places)}
    for rows in found.values():
        rows.sort(key=lambda row: order.get(row.source.provision_id, len(order)))
    return found


def unusable(bank: Bank) -> dict[tuple[str, str], str]:
    """By regulation's slug and label, the objectives' provisions that are repealed or excluded."""
    drawn = drawn_on(bank, texts_of(bank.regulations.all(), bank.languages))
    return {
        (row.text.edition.regulation.slug, row.source.provision.label): (
            "repealed" if row.is_repealed else "excluded"
        )
        for rows in drawn.values()
        for row in rows
        if not row.is_usable
    }
