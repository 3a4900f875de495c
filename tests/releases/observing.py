"""What a site shows to the outside, and whether a later release still shows all of it."""

import json

from review import feed
from review.filtering import QuestionFilter
from review.record.extract import NOBODY, Extract
from review.record.files import FORMATS
from tests.support.reviewing import bank


def public_output():
    extract = Extract.of_selection(QuestionFilter({}, NOBODY))
    record = json.loads("".join(FORMATS["json"].write(extract)))
    changes = feed.since("", 1000)
    output = {
        "bank": bank(),
        "record": {question["id"]: question for question in record["questions"]},
        "feed": {"items": changes.items, "cursor": changes.cursor},
    }
    return json.loads(json.dumps(output))


def as_far_as(expected, found):
    """`found` without the fields that have been added since `expected` was written down."""
    if isinstance(expected, dict) and isinstance(found, dict):
        return {key: as_far_as(expected[key], found[key]) for key in found if key in expected}
    if isinstance(expected, list) and isinstance(found, list) and len(expected) == len(found):
        return list(map(as_far_as, expected, found))
    return found
