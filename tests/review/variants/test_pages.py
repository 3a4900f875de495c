import csv
import io

import pytest
from django.urls import reverse

from review import authoring, decisions
from review.models import ReviewerSettings
from tests.review.test_unlinked import imported
from tests.review.variants.support import FLAGGED, HELD_BACK, IN_USE, change, other_key, words
from tests.support.amending import state
from tests.support.banks import add_question
from tests.support.goals import a_bank
from tests.support.questions import EXAMPLES
from tests.support.reviewing import as_shown, reword, seen
from tests.support.variants import a_variant

pytestmark = pytest.mark.once
MARKUP = "<script>alert(1)</script>"


@pytest.fixture
def as_ravi(client, ravi):
    client.force_login(ravi)
    return client


def address(name, question, *more):
    return reverse(f"review:{name}", args=[question.uid, *more])


def buttons(card):
    return [each.rsplit(" ", 1)[0] for each in words(card, "//form[@id='decide']/*[kbd]")]


def test_the_card_sets_it_beside_its_original(as_ravi, ravi, original, pending):
    ReviewerSettings.objects.create(reviewer=ravi, hides_key=True)
    reword(pending, ravi, f"Wann 72 {MARKUP}?")
    card = as_ravi.get(address("question", pending))

    head, _, _, key, *_, quotes = words(card, "//table[@class='qs-beside']//tr")
    assert "Approved by rita" in head
    assert "From the official text" in head
    assert key.startswith("B 72 hours Key")
    assert "72 hours [de] Key" in key
    assert "within 72 hours" in quotes
    assert "binnen 72 hours" in quotes
    assert buttons(card) == ["Accept", "Reject", "Improve", "Edit", "Skip"]
    assert MARKUP not in card.text
    assert (
        "Unofficial translation" in as_ravi.get(address("question", a_variant(original, "fr"))).text
    )


def test_a_changed_original_is_shown_and_confirmed_as_seen(as_ravi, rita, original, variant):
    change(original, rita, stem="When is a report due?")
    card = as_ravi.get(address("question", variant))
    assert buttons(card) == ["Confirm", "Translate again", "Reject", "Edit", "Skip"]
    assert "report due" in " ".join(words(card, "//*[@class='qs-original-changes']//dd"))

    assert "now at revision 2" in as_ravi.get(address("record", variant)).text

    form = {"action": "confirm", "revision": 1, "original_revision": 1}
    assert as_ravi.post(address("question", variant), form).status_code == 409
    as_ravi.post(address("question", variant), form | {"original_revision": 2})
    assert state(variant) == IN_USE

    record = as_ravi.get(address("record", variant), {"format": "csv"})
    rows = csv.DictReader(io.StringIO(b"".join(record.streaming_content).decode("utf-8-sig")))
    assert [(r["By"], r["Renders revision"], r["Original approved by"]) for r in rows][1:] == [
        ("ravi", "1", "rita"),
        ("ravi", "2", "rita"),
    ]
    assert "Revision 2 of the original" in as_ravi.get(address("record", variant)).text


def test_the_editor_starts_from_the_originals_new_key(as_ravi, rita, original, variant):
    change(original, rita, **other_key(original))
    assert state(variant) == HELD_BACK
    assert "Confirm" not in buttons(as_ravi.get(address("question", variant)))

    form = as_shown(as_ravi.get(address("edit", variant)))
    assert (form["key"], form["option"][0]) == (["A"], "24 hours [de]")
    refused = as_ravi.post(address("edit", variant), form | {"key": "B", "action": "save"})
    assert "edit the original" in words(refused, "//*[@class='qs-refusal']")[0]
    as_ravi.post(address("edit", variant), form | {"action": "accept"})
    assert state(variant) == IN_USE


def translated(page):
    """Its form, with a foreign word before every sentence."""
    return {
        name: [
            f"Ja: {each}" if len(each.split()) > 3 and name != "quote" else each for each in sent
        ]
        for name, sent in as_shown(page).items()
    }


def test_each_type_is_translated_by_hand(as_ravi, rita, first, german):
    for kind in EXAMPLES:
        original = add_question(first, kind, "Article 3", "to the authority within 72 hours")
        decisions.accept(seen(original), rita)
        page = address("translate", original, "de")
        form = translated(as_ravi.get(page)) | {"action": "accept"}
        form["question"] = f"Frage: {original.latest.stem}"
        as_ravi.post(page, form)

        variant = original.variants.get()
        assert state(variant) == IN_USE, kind
        assert "binnen 72 hours" in as_ravi.get(address("question", variant)).text


def test_a_translation_by_hand_is_stored_once_and_not_in_the_originals_words(as_ravi, original):
    page = address("translate", original, "fr")
    form = as_shown(as_ravi.get(page)) | {"action": "save"}
    assert "Put the question into French" in as_ravi.post(page, form).text
    only_the_stem = as_ravi.post(page, form | {"question": "Que dire des 72 heures ?"})
    assert "Put the explanation" in only_the_stem.text

    form = translated(as_ravi.get(page)) | {"action": "save"}
    for _ in range(2):
        assert (
            as_ravi.post(page, form | {"question": "Que dire des 72 heures ?"}).status_code == 302
        )
    assert as_ravi.post(page, form | {"question": "Et les 72 heures ?"}).status_code == 409
    assert original.variants.get().revisions.count() == 1
    assert as_ravi.get(page).url == address("edit", original.variants.get())
    assert as_ravi.get(address("translate", original, "xx")).url == address("question", original)


def test_an_import_with_no_law_is_translated_and_follows_its_link(as_ravi, ravi, first):
    original = imported(ravi)
    decisions.accept(seen(original), ravi)
    page = address("translate", original, "de")
    as_ravi.post(page, as_shown(as_ravi.get(page)) | {"question": "Wann?", "action": "accept"})
    variant = original.variants.get()
    authoring.link(seen(original), ravi, first.chunks.get(label="Article 3"))
    decisions.accept(seen(original), ravi)

    assert (state(variant), variant.provision.label) == (FLAGGED, "Article 3")
    for name in ("question", "edit", "record"):
        assert "Wann?" in as_ravi.get(address(name, variant)).text


def test_only_an_editor_spends_and_no_model_is_explained(as_ravi, eddie, first, original, pending):
    a_bank(first, {"Reports": (["Article 3"], 1)}, ("en", "de", "fr"))
    tab, card = reverse("review:bank_translations", args=["pilots"]), address("question", original)
    asked = {"action": "translate", "language": "fr"}

    assert words(as_ravi.get(card), "//*[contains(@class, 'qs-translations')]//li") == [
        "German Waits for review"
    ]
    assert words(as_ravi.get(tab), "//dl[@class='qs-tallies']//dd") == [
        *["0 of 1", "1", "0", "0", "0", "0"],
        *["0 of 1", "0", "0", "0", "1", "0"],
    ]
    assert [as_ravi.post(each, asked).status_code for each in (tab, card)] == [403, 403]
    as_ravi.force_login(eddie)
    for each in (tab, card):
        assert "takes a model" in words(as_ravi.post(each, asked), "//*[@role='alert']")[0]
