from dataclasses import replace

import pytest

from generation.checks.translation import other_figures
from generation.questions.types import question_from_json
from regulations.refusals import Conflict, Refused
from review import approvals, decisions
from tests.review.variants.support import IN_USE
from tests.support.amending import state
from tests.support.questions import EXAMPLES
from tests.support.reviewing import reword, seen

pytestmark = pytest.mark.once
STEM = "Was gilt binnen 72 Stunden?"


def test_a_unit_must_stay_the_same():
    hours = replace(question_from_json(EXAMPLES["numerical"]), unit="h")

    assert other_figures(hours, "en", replace(hours, unit="Stunden"), "de") is None
    assert "Wochen" in other_figures(hours, "en", replace(hours, unit="Wochen"), "de")


def test_a_persons_wording_keeps_the_figures_and_the_pinpoint_and_may_need_another(
    first, variant, eddie, ravi
):
    with pytest.raises(Refused, match="48 Stunden"):
        reword(variant, eddie, "Was gilt binnen 48 Stunden?")
    with pytest.raises(Refused, match=r"quotes Article 3\(2\)"):
        reword(variant, eddie, STEM, quotes=("a record of every mishap",))

    approvals.require(first.regulation, 2, eddie)
    reword(variant, eddie, STEM, quotes=("the authority binnen 72 hours",))
    with pytest.raises(Conflict, match="someone else"):
        decisions.accept(seen(variant), eddie)
    decisions.accept(seen(variant), ravi)
    assert (state(variant), variant.live.stem) == (IN_USE, STEM)
