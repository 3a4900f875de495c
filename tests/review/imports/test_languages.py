import json

import pytest

from generation.audit.audits import start_audit
from generation.runs.site_setup import site_config
from review.imports.planning import plan_import
from tests.support.amending import CODE, stored
from tests.support.german import stored_in_german
from tests.support.replies import QUESTION

pytestmark = pytest.mark.once
QUOTES = {"en": "to the authority within 72 hours", "de": "schweren Vorfall binnen 72 Stunden"}


def test_each_question_gets_the_text_that_it_quotes_in_an_import_and_an_audit(db):
    german = stored_in_german()
    stored(CODE)
    items = [
        QUESTION | {"language": language, "evidence": [{"quote": QUOTES[text]}]}
        for language, text in (("en", "en"), ("de", "de"), ("fr", "en"))
    ]
    data = json.dumps(items).encode()

    entries = plan_import(data, "ours.json", german.regulation).entries
    audited = start_audit(data, "ours.json", german, site_config("rules")).report["questions"]

    assert [each.text.edition.language for each in entries] == ["en", "de", "en"]
    assert all(each.draft.evidence for each in entries)
    assert [each["provision"] for each in audited] == ["Article 3"] * 3
    assert "evidence_located" not in json.dumps(audited)
