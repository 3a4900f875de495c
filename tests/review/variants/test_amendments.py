import pytest

from regulations.refusals import Conflict
from review import decisions, undoing
from review.amendments import impact, switching
from review.amendments.other_languages import why_behind
from review.amendments.verdicts import in_words, open_effect
from review.record.building import records
from review.variants import requests
from tests.review.variants.support import (
    FLAGGED,
    GERMAN,
    HELD_BACK,
    IN_USE,
    beside_original,
    flags,
    in_german,
)
from tests.support.amending import CODE, OUTDATED, TO_CONFIRM, edited, state, stored
from tests.support.reviewing import reword, seen
from tests.support.variants import a_variant


@pytest.mark.once
def test_an_english_amendment_alone_takes_the_variants_out(first, original, variant, eddie):
    french = a_variant(original, "fr", accepted=eddie)
    second = stored(edited(CODE, "72 hours", "48 hours"))
    expected = impact.counts(impact.expected(second))
    switching.make_current(second, eddie)

    assert expected == {"outdated": 3, "to_confirm": 0, "carried_over": 0}
    assert impact.counts(impact.recorded(impact.last_change(second))) == expected
    assert state(variant) == state(french) == ("outdated", False, None)

    rejection = decisions.reject(seen(original), eddie, "Repealed.")
    assert state(variant) == ("retired", False, None)

    undoing.undo(rejection, eddie)
    switching.make_current(first, eddie)
    assert state(variant) == state(french) == IN_USE


@pytest.mark.once
def test_it_stays_out_when_its_original_returns_in_other_words(original, variant, eddie):
    later = edited(CODE, "within 72 hours", "in writing within 72 hours")
    switching.make_current(stored(later), eddie)
    reword(original, eddie, quotes=("in writing within 72 hours",))
    decisions.accept(seen(original), eddie)
    assert state(variant) == HELD_BACK

    switching.make_current(stored(edited(later, "green", "red")), eddie)
    assert state(variant) == HELD_BACK
    decisions.confirm(beside_original(variant), eddie)
    assert state(variant) == IN_USE


def test_an_original_to_be_confirmed_flags_its_variants(original, variant, eddie):
    french = a_variant(original, "fr", accepted=eddie)
    switching.make_current(stored(edited(CODE, "five years", "six years")), eddie)
    decisions.confirm(seen(original), eddie)
    assert (state(variant), flags(variant)) == (FLAGGED, ["original_changed"])

    for each in (variant, french):
        confirmation = decisions.confirm(beside_original(each), eddie)
        assert (state(each), flags(each)) == (IN_USE, [])
    undoing.undo(confirmation, eddie)
    assert state(french) == FLAGGED

    [amendment] = next(records([variant.pk], eddie))["amendments"]
    assert amendment["through_original"]
    assert "English text touches its original" in amendment["reasons"][0]["message"]


def test_a_german_amendment_of_its_quote_flags_the_other_languages(
    original, german, variant, eddie
):
    french = a_variant(original, "fr", accepted=eddie)
    switching.make_current(in_german(edited(GERMAN, "five years", "six years")), eddie)
    assert (state(variant), flags(variant)) == (TO_CONFIRM, ["to_confirm"])

    # Carried over in English, which must not clear the German flag.
    switching.make_current(stored(edited(CODE, "green", "red")), eddie)
    assert state(variant) == TO_CONFIRM

    assert state(original) == state(french) == IN_USE

    amended = in_german(edited(GERMAN, "72 hours", "48 hours"))
    expected = impact.counts(impact.expected(amended))
    switching.make_current(amended, eddie)
    assert expected == {"outdated": 1, "to_confirm": 2, "carried_over": 0}
    assert impact.counts(impact.recorded(impact.last_change(amended))) == expected

    switching.make_current(stored(edited(CODE, "green", "blue")), eddie)
    assert (state(variant), state(original), state(french)) == (OUTDATED, TO_CONFIRM, FLAGGED)
    assert "German text has changed in Article 3(1)" in in_words(open_effect(original.live))
    for question in (original, variant):
        with pytest.raises(Conflict, match="Load the newer English text"):
            decisions.update(seen(question), eddie)
    with pytest.raises(Conflict, match="Load the newer English text"):
        requests.translate([original], "it", eddie)

    switching.make_current(german, eddie)
    assert state(variant) == state(original) == state(french) == IN_USE


@pytest.mark.once
def test_confirming_settles_a_correction_of_one_language(original, variant, eddie):
    corrected = edited(GERMAN, "to the authority", "to an authority")
    switching.make_current(in_german(corrected), eddie)
    assert state(original) == TO_CONFIRM
    assert why_behind(original.live, "fr")

    decisions.confirm(seen(original), eddie)
    switching.make_current(in_german(edited(corrected, "green", "red")), eddie)
    assert (state(original), why_behind(original.live, "de")) == (IN_USE, "")


@pytest.mark.once
@pytest.mark.parametrize("change", [("72 hours", "48 hours"), ("report a", "report any")])
@pytest.mark.parametrize("german_first", [False, True])
def test_a_text_that_catches_up_ends_the_matter(original, variant, eddie, change, german_first):
    later = in_german(edited(GERMAN, *change))
    if german_first:
        switching.make_current(later, eddie)
    switching.make_current(stored(edited(CODE, *change)), eddie)
    reword(original, eddie, quotes=("serious incident to the authority",))
    decisions.accept(seen(original), eddie)
    switching.make_current(later, eddie)

    assert (state(original), why_behind(original.live, "de")) == (IN_USE, "")


@pytest.mark.once
def test_an_amendment_reaches_a_variant_that_waits_for_its_original(original, variant, eddie):
    withdrawal = decisions.withdraw(seen(original), eddie, "Not needed.")
    switching.make_current(in_german(edited(GERMAN, "72 hours", "48 hours")), eddie)
    undoing.undo(withdrawal, eddie)

    assert state(variant) == OUTDATED
