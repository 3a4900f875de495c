from dataclasses import replace
from unittest.mock import patch

import lxml.html

from review import decisions
from review.questions import question_json
from tests.support.amending import CODE, stored
from tests.support.reviewing import reword, seen

GERMAN = {
    label: (heading, text.replace("shall", "muss").replace("within", "binnen"))
    for label, (heading, text) in CODE.items()
}
IN_USE = ("accepted", True, None)
FLAGGED = ("accepted", True, "original_changed")
HELD_BACK = ("outdated", False, "original_changed")
WAITING = ("pending", False, "translated")


def in_german(law):
    """Without loading the model that tells languages."""
    with patch("regulations.language.detect", return_value="de"):
        return stored(law, "de.json")


def beside_original(variant):
    as_seen = seen(variant)
    return replace(as_seen, original=variant.original.live.number)


def change(question, user, accept=True, **changes):
    """Edits those fields of its wording."""
    question.refresh_from_db()
    wording = replace(question.latest.draft().question, **changes)
    reword(question, user, question=wording)
    return decisions.accept(seen(question), user) if accept else None


def other_key(question):
    return {"key_id": question.latest.draft().question.options[0].id}


def flags(variant):
    variant.refresh_from_db()
    findings = question_json(variant, variant.live or variant.latest)["findings"]
    return [
        each["check"] for each in findings if each["check"] in ("original_changed", "to_confirm")
    ]


def words(response, selector):
    found = lxml.html.fromstring(response.text).xpath(selector)
    return [" ".join(each.text_content().split()) for each in found]
