from review import decisions, undoing
from review.amendments import impact, switching
from review.record.building import records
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


def test_a_german_amendment_touches_only_the_german_variant(original, german, variant, eddie):
    french = a_variant(original, "fr", accepted=eddie)
    switching.make_current(in_german(edited(GERMAN, "five years", "six years")), eddie)
    assert (state(variant), flags(variant)) == (TO_CONFIRM, ["to_confirm"])

    # Carried over in English, which must not clear the German flag.
    switching.make_current(stored(edited(CODE, "green", "red")), eddie)
    assert state(variant) == TO_CONFIRM

    switching.make_current(in_german(edited(GERMAN, "72 hours", "48 hours")), eddie)
    assert (state(variant), state(original), state(french)) == (OUTDATED, IN_USE, IN_USE)

    switching.make_current(german, eddie)
    assert state(variant) == IN_USE


def test_an_amendment_reaches_a_variant_that_waits_for_its_original(original, variant, eddie):
    withdrawal = decisions.withdraw(seen(original), eddie, "Not needed.")
    switching.make_current(in_german(edited(GERMAN, "72 hours", "48 hours")), eddie)
    undoing.undo(withdrawal, eddie)

    assert state(variant) == OUTDATED
