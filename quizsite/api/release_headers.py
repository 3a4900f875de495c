"""What has become of a release, for a reply whose body must never change."""

from django.http import HttpResponseBase

from review.exports.releases import Released

DESCRIBED = {
    name: {"description": about, "schema": {"type": kind}}
    for name, kind, about in [
        ("X-Release-Id", "string", "With `release`: its id"),
        (
            "X-Release-Outdated",
            "integer",
            "How many questions are outdated, corrected or withdrawn",
        ),
        ("X-Release-Warning", "string", "What has since become of its questions, if anything"),
    ]
}


def add(response: HttpResponseBase, released: Released) -> None:
    response["X-Release-Id"] = str(released.release.uid)
    response["X-Release-Outdated"] = len(released.outdated)
    if released.since.warning:
        response["X-Release-Warning"] = released.since.warning
