"""Which provisions have questions, and which have none."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from django.db.models import Count, Q

from generation.models import QuestionDraft
from regulations.language import name_of
from regulations.models import Edition, Provision, Regulation
from review.insights.outlines import Place, outlines

Status = QuestionDraft.Status

ACCEPTED, PENDING, OUTDATED, MISSING = "accepted", "pending", "outdated", "missing"
EXCLUDED, UNSUITED = "excluded", "unsuited"
COUNTED = (ACCEPTED, PENDING, OUTDATED, MISSING)
GAPS = (OUTDATED, MISSING)
STATES = {
    ACCEPTED: "Accepted",
    PENDING: "Pending",
    OUTDATED: "Outdated",
    MISSING: "Missing",
    EXCLUDED: "Excluded",
    UNSUITED: "Not for questions",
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
        return name_of(self.language)

    def chapters(self) -> list[tuple[str, Region]]:
        runs = groupby(self.cells, lambda cell: cell.place.chapter)
        return [(name, Region(list(cells))) for name, cells in runs]


def of_bank(only: Regulation | None = None) -> list[Coverage]:
    """One for each language in which a regulation has a current text, or questions."""
    editions = Edition.objects.filter(is_current=True).select_related("regulation")
    texts: dict[Regulation, dict[str, Edition]] = defaultdict(dict)
    for edition in editions.filter(regulation=only) if only else editions:
        texts[edition.regulation][edition.language] = edition
    places = outlines(edition for each in texts.values() for edition in each.values())
    excluded = set(Provision.objects.filter(excluded=True).values_list("pk", flat=True))
    counts = _counts(only)

    def cell(place: Place, questions: Questions) -> Cell:
        return Cell(place, _state(place, questions, place.provision_id in excluded), questions)

    found = []
    for regulation in sorted(texts, key=lambda each: each.title.casefold()):
        own, asked = texts[regulation], counts[regulation.pk]
        for language in dict.fromkeys([*own, *sorted(asked)]):
            # Questions in a language with no text of its own rest on the first text.
            edition, held = own.get(language) or next(iter(own.values())), asked[language]
            cells = [cell(each, held.get(each.provision_id, _NONE)) for each in places[edition.pk]]
            totals = Questions(*map(sum, zip(*held.values(), strict=True)))
            found.append(Coverage(cells, edition, language, totals))
    return found


def _state(place: Place, questions: Questions, is_excluded: bool) -> str:
    if is_excluded:
        return EXCLUDED
    if not place.is_substantive:
        return UNSUITED
    if questions.accepted:
        return ACCEPTED
    return PENDING if questions.pending else OUTDATED if questions.outdated else MISSING


def _counts(only: Regulation | None) -> dict[int, dict[str, dict[int, Questions]]]:
    """By regulation, language and provision."""
    provisions = only.provisions.all() if only else Provision.objects.all()
    regulation_of = dict(provisions.values_list("pk", "regulation"))
    questions = QuestionDraft.objects.all()
    if only:
        questions = questions.filter(provision__in=provisions)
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
