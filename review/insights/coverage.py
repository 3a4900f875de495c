"""Which provisions have questions, and which have none."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext_lazy

from generation.models import QuestionDraft
from regulations.models import Edition, Provision, Regulation
from review.banks import standing
from review.insights.outlines import Place, chapter_name, outlines
from review.insights.scope import Scope
from review.models import Bank, Objective, Source
from review.stored_names import language_in_words

Status = QuestionDraft.Status

ACCEPTED, PENDING, OUTDATED, MISSING = "accepted", "pending", "outdated", "missing"
EXCLUDED, UNSUITED = "excluded", "unsuited"
COUNTED = (ACCEPTED, PENDING, OUTDATED, MISSING)
GAPS = (OUTDATED, MISSING)
STATES = {
    ACCEPTED: gettext_lazy("Accepted"),
    PENDING: gettext_lazy("Pending"),
    OUTDATED: gettext_lazy("Outdated"),
    MISSING: gettext_lazy("Missing"),
    EXCLUDED: gettext_lazy("Excluded"),
    UNSUITED: gettext_lazy("Not for questions"),
}


class Questions(NamedTuple):
    """An accepted question with an edit under review is in the first two."""

    accepted: int = 0
    pending: int = 0
    outdated: int = 0


_NONE = Questions()


class Cell(NamedTuple):
    place: Place
    state: str
    questions: Questions


@dataclass(frozen=True)
class Region:
    cells: list[Cell]

    @cached_property
    def tally(self) -> Counter[str]:
        return Counter(cell.state for cell in self.cells)

    @property
    def total(self) -> int:
        """How many of its provisions should have a question."""
        return sum(self.tally[state] for state in COUNTED)

    @property
    def covered(self) -> int:
        return self.tally[ACCEPTED]

    @property
    def gaps(self) -> list[Place]:
        return [cell.place for cell in self.cells if cell.state in GAPS]


@dataclass(frozen=True)
class Coverage(Region):
    """Of a regulation's current text, by the questions in one language."""

    edition: Edition
    language: str
    # On any provision, whether or not it counts towards coverage.
    questions: Questions

    @property
    def language_name(self) -> str:
        return language_in_words(self.language)

    def chapters(self) -> list[tuple[str, Region]]:
        runs = groupby(self.cells, lambda cell: cell.place.chapter)
        return [(chapter_name(name), Region(list(cells))) for name, cells in runs]


def of_bank(only: Regulation | None = None) -> list[Coverage]:
    """One for each language in which a regulation has a current text, or questions."""
    editions = Edition.objects.filter(is_current=True).select_related("regulation")
    texts: dict[Regulation, dict[str, Edition]] = defaultdict(dict)
    for edition in editions.filter(regulation=only) if only else editions:
        texts[edition.regulation][edition.language] = edition
    places = outlines(edition for each in texts.values() for edition in each.values())
    excluded = set(Provision.objects.filter(excluded=True).values_list("pk", flat=True))
    provisions = only.provisions.all() if only else Provision.objects.all()
    counts = _counts(provisions, Q(provision__in=provisions) if only else Q())

    def cell(place: Place, questions: Questions) -> Cell:
        return Cell(place, _state(place, questions, place.provision_id in excluded), questions)

    found = []
    for regulation in sorted(texts, key=lambda each: each.title.casefold()):
        own, asked = texts[regulation], counts[regulation.pk]
        for language in dict.fromkeys([*own, *sorted(asked)]):
            # Questions in a language with no text of its own rest on the first text.
            edition, held = own.get(language) or next(iter(own.values())), asked[language]
            cells = [cell(each, held.get(each.provision_id, _NONE)) for each in places[edition.pk]]
            found.append(Coverage(cells, edition, language, _sum(held.values())))
    return found


def of_named_bank(bank: Bank, objective: Objective | None = None) -> list[Coverage]:
    """Of its provisions and its questions alone, in each of its languages."""
    sources = Source.objects.filter(
        objective__in=[objective] if objective else bank.objectives.all()
    )
    chosen = dict(sources.values_list("provision", "provision__excluded"))
    provisions = Provision.objects.filter(regulation__banks=bank)
    counts = _counts(provisions, Scope(bank=bank, objective=objective).holds())
    found = []
    for language in bank.languages:
        texts = standing.texts_of(bank.regulations.all(), [language])
        places = outlines(text.edition for text in texts)
        for edition in (text.edition for text in texts):
            held = counts[edition.regulation_id][language]
            cells = [
                _chosen_cell(place, held.get(key, _NONE), chosen.get(key, False))
                for place in places[edition.pk]
                if (key := place.provision_id) in chosen or key in held
            ]
            if cells:
                found.append(Coverage(cells, edition, language, _sum(held.values())))
    return sorted(found, key=lambda each: each.edition.regulation_id)


def _chosen_cell(place: Place, questions: Questions, is_excluded: bool) -> Cell:
    """A recital counts too, if a person chose it."""
    as_chosen = place._replace(is_substantive=place.has_text)
    return Cell(place, _state(as_chosen, questions, is_excluded), questions)


def _sum(each: Iterable[Questions]) -> Questions:
    return Questions(*map(sum, zip(*each, strict=True)))


def _state(place: Place, questions: Questions, is_excluded: bool) -> str:
    if is_excluded:
        return EXCLUDED
    if not place.is_substantive:
        return UNSUITED
    if questions.accepted:
        return ACCEPTED
    return PENDING if questions.pending else OUTDATED if questions.outdated else MISSING


def _counts(provisions: QuerySet[Provision], held: Q) -> dict[int, dict[str, dict[int, Questions]]]:
    """By regulation, language and provision."""
    regulation_of = dict(provisions.values_list("pk", "regulation"))
    questions = QuestionDraft.objects.filter(held)
    rows = questions.values_list("provision", "language").annotate(
        accepted=Count("live"),
        pending=Count("pk", filter=Q(status=Status.PENDING)),
        outdated=Count("pk", filter=Q(status=Status.OUTDATED)),
    )
    counts: dict[int, dict[str, dict[int, Questions]]] = defaultdict(lambda: defaultdict(dict))
    for provision, language, *numbers in rows:
        if any(numbers) and provision in regulation_of:
            counts[regulation_of[provision]][language][provision] = Questions(*numbers)
    return counts
