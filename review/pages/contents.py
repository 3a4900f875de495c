"""An edition's table of contents, in groups that can be ticked as a whole."""

from collections.abc import Collection
from itertools import groupby
from typing import Any

from django.db.models import Count
from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from generation.models import QuestionDraft
from regulations.models import Chunk, Edition, Provision

# A longer law opens with its divisions closed.
MAX_OPEN_PROVISIONS = 400
_FRONT = ("title", "preamble", "citation", "recital")
_GROUP_NAMES = {
    **dict.fromkeys(_FRONT, gettext_lazy("Preamble")),
    "concluding_formulas": pgettext_lazy("of a law", "Closing"),
}
_ANNEX_NAMES = {
    "Schedule": pgettext_lazy("of a law", "Schedules"),
    "Appendix": gettext_lazy("Appendices"),
    "Supplement": gettext_lazy("Supplements"),
}


def table_of_contents(
    edition: Edition, chunks: list[Chunk], ticked: Collection[str], opens_only_ticked: bool = False
) -> list[Any]:
    questions = QuestionDraft.objects.filter(
        provision__in=Provision.objects.filter(regulation=edition.regulation_id),
        language=edition.language,
        status__in=[QuestionDraft.Status.PENDING, QuestionDraft.Status.ACCEPTED],
    )
    counts = dict(questions.order_by().values_list("provision").annotate(Count("pk")))
    is_short = (
        sum(chunk.section_type not in _GROUP_NAMES for chunk in chunks) <= MAX_OPEN_PROVISIONS
    )
    groups = []
    for name, members in groupby(chunks, _group_of):
        rows = [
            {
                "chunk": chunk,
                "ticked": chunk.label in ticked,
                "excluded": chunk.provision.excluded,
                "questions": counts.get(chunk.provision_id),
            }
            for chunk in members
        ]
        is_usual = is_short and name not in map(str, _GROUP_NAMES.values())
        groups.append(
            {
                "name": name,
                "rows": rows,
                "is_open": any(row["ticked"] for row in rows) if opens_only_ticked else is_usual,
                "excluded": sum(bool(row["excluded"]) for row in rows),
            }
        )
    return groups


def _group_of(chunk: Chunk) -> str:
    if chunk.section_type in _GROUP_NAMES:
        return str(_GROUP_NAMES[chunk.section_type])
    if chunk.section_type == "annex":
        return str(_ANNEX_NAMES.get(chunk.label.partition(" ")[0], gettext("Annexes")))
    return " › ".join(chunk.hierarchy_path[1:-1]) or gettext("Provisions")
