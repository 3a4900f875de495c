"""Where a release's texts in two languages say different things, and its questions quote them."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import Any

from generation.models import Evidence
from regulations import alignment
from regulations.chunks import SectionType
from regulations.comparison.provisions import OPERATIVE
from regulations.models import Edition
from review.public_json.rows import among
from review.releases.snapshot import Snapshot


def quoted_differences(snapshot: Snapshot) -> Iterator[dict[str, Any]]:
    """One for each two current texts of a regulation, with the number of questions."""
    slugs = {each["id"]: each["regulation"] for each in snapshot.editions if each["was_current"]}
    revisions = defaultdict(list)
    for entry in snapshot.entries:
        revisions[entry.edition].append(entry.revision)
    texts = Edition.objects.filter(uid__in=list(slugs)).order_by("regulation", "language")
    for one, other in combinations(texts, 2):
        if one.regulation_id != other.regulation_id:
            continue
        found = [
            *_differences(one, other, revisions[str(one.uid)]),
            *_differences(other, one, revisions[str(other.uid)]),
        ]
        if found:
            yield {
                "count": len({revision for revision, _ in found}),
                "regulation": slugs[str(one.uid)],
                "language": one.language,
                "other_language": other.language,
                "places": list(dict.fromkeys(place for _, place in found)),
            }


def _differences(ours: Edition, theirs: Edition, revisions: list[int]) -> Iterator[tuple[int, str]]:
    """Each revision that quotes our text where theirs differs, with the pinpoint."""
    if not revisions:
        return
    aligned = alignment.between(ours, theirs)
    quotes = Evidence.objects.filter(
        among("revision_id", revisions), chunk__edition=ours, role__in=Evidence.GROUNDS
    ).order_by("chunk__position", "start", "pk")
    for revision, provision, start, end in quotes.values_list(
        "revision", "chunk__provision", "start", "end"
    ):
        chunk, pair = aligned.our_chunks[provision], aligned.pairs.get(provision)
        if pair and chunk.section_type in (*OPERATIVE, SectionType.RECITAL):
            for link in pair.differences_around(start, end):
                yield revision, pair.pinpoint_of(link)
        elif chunk.section_type in OPERATIVE:
            # Not so a recital, which a consolidated text leaves out.
            yield revision, chunk.label
