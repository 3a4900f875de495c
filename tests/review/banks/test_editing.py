import json
from dataclasses import replace

import pytest

from generation.models import QuestionDraft
from regulations.discarding import discard
from regulations.ingest import ingest
from regulations.refusals import Conflict, NotFound, Refused
from review.banks import editing
from review.banks.adjusting import Clash, adjust
from review.models import Bank
from tests.review.dashboard.support import add
from tests.support.amending import CODE, as_json, stored
from tests.support.goals import a_bank, plan

OBJECTIVES = {
    "Reports": (["Article 3"], 2),
    "Closing": (["Article 4"], 1),
    "Fees": (["Article 5"], 1),
}


@pytest.fixture
def bank(first):
    return a_bank(first, OBJECTIVES)


def another_law():
    law = json.dumps(as_json(CODE, title="Regulation 2031/9 (Canals)")).encode()
    return ingest(law, "canals.json", slug="canals").edition


def targets(bank):
    return list(bank.objectives.values_list("title", "target"))


def test_a_bank_gets_a_free_slug_and_tidy_values(first, eddie):
    def make(name):
        laws = [first.regulation] * 2
        return editing.create_bank(name, " All\0 staff ", laws, ["EN", "de", "en"], 5, user=eddie)

    banks = [make(name) for name in ("Pilots!", "Pilots?", "New", "Πιλότοι")]

    assert [bank.slug for bank in banks] == ["pilots", "pilots-2", "new-2", "bank"]
    assert (banks[0].audience, banks[0].languages) == ("All staff", ["en", "de"])
    assert banks[0].owner == eddie
    with pytest.raises(Conflict, match="already"):
        make(" PILOTS! ")


def test_a_bad_goal_is_refused_with_its_cause(bank):
    for field, value, cause in [
        ("name", " \n", "a name"),
        ("name", "x" * 201, "at most 200"),
        ("audience", "", "who the questions are for"),
        ("syllabus", "x" * 12_001, "at most 12000"),
        ("languages", [], "at least one language"),
        ("languages", ["tlh"], "no language 'tlh'"),
        ("regulations", [], "at least one regulation"),
        ("wanted", 0, "1 to 10000"),
        ("types", ["riddle"], "no type of question 'riddle'"),
    ]:
        with pytest.raises(Refused, match=cause):
            editing.update_bank(bank, **{field: value})


def test_bad_objectives_change_nothing(first, bank):
    before, canals = editing.plans_of(bank), another_law()
    [foreign] = editing.plans_of(a_bank(first, {"Other": ([], 1)}, slug="masters"))
    for bad, cause in [
        (plan(first, " ", [], 1), "a title"),
        (plan(first, "Lights", [], -1), "from 0 to"),
        (plan(canals, "Locks", ["Article 3"], 1), "none of the bank’s regulations"),
        (editing.Plan("Huge", 1, {10**30: ""}), "none of the bank’s regulations"),
        (before[0], "listed twice"),
        (foreign, "no objective"),
    ]:
        with pytest.raises(Refused, match=cause):
            editing.set_objectives(bank, [before[0], bad])
        assert editing.plans_of(bank) == before


def test_a_regulation_leaves_only_with_consent_and_takes_its_placements(first, bank):
    canals = another_law()
    with pytest.raises(Refused, match="none of the bank’s regulations"):
        editing.place(bank, add(canals), bank.objectives.first())
    editing.place(bank, add(first, "Article 6"), bank.objectives.first())

    with pytest.raises(editing.StillDrawnOn, match="Harbour"):
        editing.update_bank(bank, regulations=[canals.regulation])
    assert list(bank.regulations.all()) == [first.regulation]

    editing.update_bank(bank, regulations=[canals.regulation], drop_provisions=True)
    assert [each.sources for each in editing.plans_of(bank)] == [{}] * 3
    assert not bank.placements.exists()


def test_deleting_a_bank_keeps_its_questions(first, bank):
    editing.place(bank, add(first), None)
    elsewhere = Bank.objects.get()
    editing.delete_bank(bank)

    assert (Bank.objects.count(), QuestionDraft.objects.count()) == (0, 1)
    with pytest.raises(NotFound, match="deleted"):
        editing.update_bank(elsewhere, name="Back again")


def test_discarding_a_staged_text_takes_its_new_provision_from_the_objectives(first, bank):
    staged = stored(CODE | {"Article 7": ("Buoys", "Every buoy shall be painted once a year.")})
    editing.set_objectives(bank, [plan(staged, "Marks", ["Article 6", "Article 7"], 1)])
    discard(staged)

    assert [str(each) for each in bank.objectives.get().provisions.all()] == ["Article 6"]


def test_two_editors_keep_each_other_s_changes(first, bank):
    seen = reports, closing, fees = editing.plans_of(bank)
    adjust(bank, seen, [fees, replace(reports, target=9), closing, plan(first, "Lights", [], 4)])
    adjust(bank, seen, [replace(reports, title="Incidents"), fees])

    assert targets(bank) == [("Fees", 1), ("Incidents", 9), ("Lights", 4)]


def test_two_editors_ticks_are_both_kept(first, bank):
    seen = editing.plans_of(bank)[:1]
    for labels in (["Article 3", "Article 1"], ["Article 6"]):
        adjust(bank, seen, [plan(first, "Reports", labels, 2, seen[0].uid)])

    assert sorted(map(str, bank.objectives.first().provisions.all())) == ["Article 1", "Article 6"]
    assert [title for title, _ in targets(bank)] == list(OBJECTIVES)


def test_changing_the_same_thing_clashes_until_it_is_saved_again(bank):
    seen = reports, closing, fees = editing.plans_of(bank)
    adjust(bank, seen, [replace(reports, target=9), closing])

    with pytest.raises(Clash, match=r"“Reports” to 9\. Someone else removed “Fees”") as caught:
        adjust(bank, seen, [replace(reports, target=5), closing, replace(fees, target=3)])
    assert targets(bank) == [("Reports", 9), ("Closing", 1)]

    adjust(bank, caught.value.stored, caught.value.merged)
    assert targets(bank) == [("Reports", 5), ("Closing", 1), ("Fees", 3)]


def test_an_objective_that_is_sent_twice_is_added_once(first, bank):
    for _ in range(2):
        adjust(bank, [], [plan(first, "Lights", ["Article 6"], 4)])

    assert targets(bank)[2:] == [("Fees", 1), ("Lights", 4)]
