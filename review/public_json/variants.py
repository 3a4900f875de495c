"""The finding that tells a consumer that a variant's original has changed."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Exists, OuterRef

from generation.checks.findings import Concern, Severity, verdict
from generation.models import Rendering
from generation.question_json import findings_json
from regulations.language import name_of
from review.models import Effect, InheritedEffect
from review.public_json.rows import among

CHECK = "original_changed"


def flags_of(originals_live: Mapping[int, int | None]) -> dict[int, list[dict[str, Any]]]:
    """As `variants.standing.is_flagged`. Takes, by revision, its original's live revision."""
    if not originals_live:
        return {}
    renderings = Rendering.objects.filter(among("revision", originals_live))
    sources = dict(renderings.values_list("revision", "source"))
    later = InheritedEffect.objects.filter(revision=OuterRef("revision"), pk__gt=OuterRef("pk"))
    waiting = InheritedEffect.objects.filter(
        among("revision", originals_live), ~Exists(later), confirmation=None
    ).exclude(effect__outcome=Effect.Outcome.CARRIED_OVER)
    amended = dict(waiting.values_list("revision", "effect__event__edition__language"))
    found = {}
    for pk, live in originals_live.items():
        text = name_of(amended[pk]) if pk in amended else ""
        causes = {
            "Its original is not in the bank.": live is None,
            "Its original has been reworded.": live not in (None, sources.get(pk, live)),
            f"An amendment of the {text} text has touched its original.": pk in amended,
        }
        if message := " ".join(words for words, holds in causes.items() if holds):
            finding = verdict(CHECK, Concern.KEY, message, severity=Severity.WARNING)
            found[pk] = findings_json([finding])
    return found
