"""A release as the API, the command and the dossier give it: what was signed, and what since."""

from collections.abc import Sequence
from typing import Any

from generation.models import QuestionDraft
from review.models.releases import Release
from review.public_json.rows import among
from review.releases import since

Json = dict[str, Any]

_IN_A_LIST = ("id", "name", "bank", "signed_by", "signed_at", "statement", "counts", "editions")


def summaries(releases: Sequence[Release]) -> list[Json]:
    later = since.of_each(releases)
    return [_summary(each, later[each.pk]) for each in releases]


def in_full(release: Release) -> Json:
    later = since.of(release)
    return release.manifest | _summary(release, later) | {"since": since_json(later)}


def since_json(later: since.Since) -> Json:
    """With each question that has changed."""
    questions = QuestionDraft.objects.filter(among("pk", later.states)).order_by("pk")
    changed = [
        {"id": str(uid), "state": later.states[pk]}
        for pk, uid in questions.values_list("pk", "uid")
    ]
    return _counts(later) | {"questions": changed}


def _summary(release: Release, later: since.Since) -> Json:
    return {
        **{name: release.manifest[name] for name in _IN_A_LIST},
        "checksum": release.checksum,
        "warning": later.warning or None,
        "since": _counts(later),
    }


def _counts(later: since.Since) -> Json:
    replaced = later.replaced_editions.items()
    editions = [{"id": uid, "replaced_at": at.isoformat()} for uid, at in replaced]
    return {**later.counts, "replaced_editions": editions}
