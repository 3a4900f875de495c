"""Lays a release, or a preview of one, out for the templates that pages and the report share."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.text import Truncator
from django.utils.translation import gettext_lazy

from review.releases import fates, files, shortfalls, since
from review.stored_names import language_in_words

Json = dict[str, Any]

_LONGEST_TITLE = 90

STATE_NAMES = {
    fates.OUTDATED: gettext_lazy("Since outdated"),
    fates.CORRECTED: gettext_lazy("Since corrected"),
    fates.WITHDRAWN: gettext_lazy("Since withdrawn"),
    fates.REWORDED: gettext_lazy("Since reworded"),
    fates.TO_CONFIRM: gettext_lazy("To be confirmed"),
}


def layout(manifest: Json, later: since.Since | None = None) -> Json:
    replaced = later.replaced_editions if later else {}
    shown = files.with_times(files.dumps(manifest))
    counts = shown["counts"]["by_language"]
    titles = titles_of(shown["editions"])
    return shown | {
        "languages": [
            {"code": code, "name": language_in_words(code), "count": count}
            for code, count in counts.items()
        ],
        "editions": [
            each | {"replaced_at": replaced.get(each["id"])} for each in shown["editions"]
        ],
        "objectives": [objective(each, titles) for each in shown["objectives"]],
        "shortfalls": [shortfalls.sentence(each) for each in shown["shortfalls"]],
    }


def titles_of(editions: Sequence[Json]) -> dict[str, str]:
    """By the regulation's slug, the title of its first text, or the number of a long one."""
    return {
        each["regulation"]: each["title"]
        if len(each["title"]) <= _LONGEST_TITLE
        else each["identifier"] or Truncator(each["title"]).chars(_LONGEST_TITLE)
        for each in reversed(editions)
    }


def objective(frozen: Json, titles: Mapping[str, str]) -> Json:
    labels = defaultdict(list)
    for provision in frozen["provisions"]:
        labels[provision["regulation"]].append(provision["label"])
    return frozen | {
        "has_questions": any(frozen["accepted"].values()),
        "drawn_on": "; ".join(
            f"{titles.get(slug, slug)}: {', '.join(own)}" for slug, own in labels.items()
        ),
        "coverage": [
            {"language": language_in_words(code), "accepted": count, "short": frozen["short"][code]}
            for code, count in frozen["accepted"].items()
        ],
    }
