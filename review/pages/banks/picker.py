"""The provisions that an objective may draw on, laid out for ticking."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple
from uuid import UUID

from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from regulations.models import Provision
from review.banks import proposing, standing
from review.banks.outline import Outline
from review.insights.outlines import Place, outlines
from review.models import Bank, Source

_KEY = re.compile(r"[0-9]{1,18}")
# A law with no more provisions than this is shown with its chapters open.
_SHORT_LAW = 40


class Choice(NamedTuple):
    key: int
    label: str
    title: str
    url: str
    is_ticked: bool
    reason: str = ""
    is_proposed: bool = False
    # Each is a tone and its words.
    marks: tuple[tuple[str, str], ...] = ()


class Picker:
    def __init__(self, bank: Bank, uid: UUID | None) -> None:
        self.bank, self.uid = bank, uid
        proposal = proposing.latest(bank)
        outline = proposing.outline_of(proposal) if proposal and not proposal.is_open else Outline()
        proposed = [item for aim in outline.objectives for item in aim.items]
        self._proposed = {item.provision for item in proposed}
        self._reasons = {item.provision: item.reason for item in (*outline.ranking, *proposed)}
        self._others: dict[int, list[str]] = defaultdict(list)
        sources = Source.objects.filter(objective__bank=bank).order_by("objective__position")
        for source in sources.select_related("objective"):
            if source.objective.uid != uid:
                self._others[source.provision_id].append(source.objective.title)
            elif source.reason:
                self._reasons[source.provision_id] = source.reason

    def sources(self, ticked: Iterable[str]) -> dict[int, str]:
        keys = [int(key) for key in ticked if _KEY.fullmatch(key)]
        return {key: self._reasons.get(key, "") for key in keys}

    def laws(self, ticked: Collection[int]) -> list[dict[str, Any]]:
        texts = standing.texts_of(self.bank.regulations.all(), self.bank.languages)
        places = outlines(text.edition for text in texts)
        provisions = Provision.objects.filter(regulation__banks=self.bank).in_bulk()
        return [
            {
                "text": text,
                "groups": self._groups(text, places[text.edition.pk], provisions, ticked),
            }
            for text in texts
        ]

    def _groups(
        self,
        text: standing.Text,
        places: list[Place],
        provisions: dict[int, Provision],
        ticked: Collection[int],
    ) -> list[dict[str, Any]]:
        places = [place for place in places if place.has_text]
        url = reverse("review:provision", args=[text.edition.uid, 0]).removesuffix("0/")

        def choice(place: Place) -> Choice:
            key = place.provision_id
            notes = (
                self._reasons.get(key, ""),
                key in self._proposed,
                tuple(self._marks(provisions[key])),
            )
            address = f"{url}{place.position}/"
            return Choice(key, place.label, place.title, address, key in ticked, *notes)

        chapters = groupby(places, lambda place: place.chapter)
        groups = [(name, list(map(choice, own))) for name, own in chapters]
        # Without a box of its own, a repealed provision would be dropped unseen by the next save.
        in_force = {place.provision_id for place in places}
        gone = [
            Choice(key, each.label, each.label, "", True, marks=(("error", _("Repealed")),))
            for key, each in provisions.items()
            if key in ticked and key not in in_force
            if each.regulation_id == text.edition.regulation_id
        ]
        if gone:
            groups.insert(0, (_("No longer in the text"), gone))
        is_short = len(places) <= _SHORT_LAW
        return [
            {"name": name, "choices": own, "is_open": is_short or any(c.is_ticked for c in own)}
            for name, own in groups
        ]

    def _marks(self, provision: Provision) -> Iterator[tuple[str, str]]:
        if provision.excluded:
            yield "warning", _("Excluded")
        for title in self._others.get(provision.pk, ()):
            yield "info", _("In “%(title)s”") % {"title": Truncator(title).chars(40)}
