import pytest

from quizsite.terminal import bank_text
from regulations.models import Provision
from review.banks import standing
from review.banks.public import bank_json
from tests.support.goals import a_bank

pytestmark = pytest.mark.once


def test_the_terminal_marks_what_is_repealed_or_excluded(edition):
    bank = a_bank(edition, {"Duties": (["Article 6", "Article 7"], 2)})
    Provision.objects.filter(label="Article 6").update(excluded=True)
    gone = Provision.objects.create(regulation=edition.regulation, label="Article 40")
    bank.objectives.get().sources.create(provision=gone)

    *_, line = bank_text.in_full(bank_json(bank), standing.unusable(bank))

    assert "Article 6 (excluded)" in line and "Article 40 (repealed)" in line
    assert "Article 7 (" not in line
