"""Every way of asking which questions a bank holds gives the same answer."""

import random
from collections import Counter

import pytest

from generation.models import QuestionDraft
from regulations.refusals import NotFound, Refused
from review import inbox
from review.banks import coverage, editing, membership
from review.models import Bank
from tests.review.dashboard.support import accept, add
from tests.support.goals import a_bank
from tests.support.variants import a_variant

OBJECTIVES = {
    "Reports": (["Article 3", "Article 4"], 2),
    "Closing": (["Article 4", "Article 5"], 1),
}


@pytest.fixture
def bank(first):
    return a_bank(first, OBJECTIVES, ("en", "de"))


def bare(provision, language="en", original=None, status="pending"):
    """Membership reads no wording."""
    return QuestionDraft.objects.create(
        provision_id=provision, language=language, original=original, status=status
    )


def on(edition, label, **more):
    return bare(edition.chunks.get(label=label).provision_id, **more)


def titles(bank):
    """By question, after checking the bank's and its objectives' filters against each other."""
    everything = QuestionDraft.objects.all()
    found = membership.objectives_of(bank, everything)
    held = everything.filter(membership.in_bank(bank))
    assert sorted(held.values_list("pk", flat=True)) == sorted(found)
    assert everything.exclude(membership.in_bank(bank)).count() == everything.count() - len(found)
    objectives = bank.objectives.in_bulk()
    for key, objective in objectives.items():
        own = everything.filter(membership.in_objective(objective)).values_list("pk", flat=True)
        assert sorted(own) == sorted(pk for pk in found if found[pk] == key)
    return {each: objectives[found[each.pk]].title for each in held}


def test_a_question_counts_once_for_the_first_objective_with_its_provision(first, bank):
    third, shared, fifth = (on(first, f"Article {number}") for number in (3, 4, 5))
    on(first, "Article 6"), on(first, "Article 3", language="fr"), bare(None)

    assert titles(bank) == {third: "Reports", shared: "Reports", fifth: "Closing"}

    editing.set_objectives(bank, editing.plans_of(bank)[::-1])
    assert titles(bank)[shared] == "Closing"


def test_a_bank_without_objectives_holds_nothing(first):
    on(first, "Article 3"), bare(None)

    assert titles(a_bank(first, {})) == {}


@pytest.mark.once
def test_variants_go_where_their_original_goes(first, bank):
    original = on(first, "Article 3")
    german = on(first, "Article 3", language="de", original=original)
    on(first, "Article 3", language="fr", original=original)
    stays = on(first, "Article 3")

    editing.place(bank, german, bank.objectives.last())
    assert titles(bank) == {original: "Closing", german: "Closing", stays: "Reports"}

    editing.place(bank, original, None)
    assert titles(bank) == {stays: "Reports"}

    editing.unplace_all(bank, [german])
    assert titles(bank) == dict.fromkeys([original, german, stays], "Reports")


def test_a_question_with_no_provision_or_another_can_be_placed_until_the_objective_goes(
    first, bank
):
    unlinked, elsewhere, moved = bare(None), on(first, "Article 6"), on(first, "Article 3")
    variant = bare(None, "de", unlinked)
    editing.place_all(bank, [unlinked, variant, elsewhere, moved], bank.objectives.last())

    assert titles(bank) == dict.fromkeys([unlinked, variant, elsewhere, moved], "Closing")

    editing.set_objectives(bank, editing.plans_of(bank)[:1])
    assert titles(bank) == {moved: "Reports"}


def test_a_placement_is_for_one_bank_alone(first, bank):
    other, question = a_bank(first, OBJECTIVES, slug="masters"), on(first, "Article 3")
    editing.place(bank, question, None)

    assert (titles(bank), titles(other)) == ({}, {question: "Reports"})
    with pytest.raises(NotFound, match="no objective “Reports”"):
        editing.place(bank, question, other.objectives.first())
    with pytest.raises(Refused, match="none of the bank’s languages"):
        editing.place(bank, on(first, "Article 3", language="fr"), bank.objectives.first())


def test_the_filters_reach_a_question_through_a_path(first, bank, rita):
    kept, moved, left_out = (add(first) for _ in range(3))
    accept(moved, rita)
    variant = a_variant(moved)
    editing.place(bank, moved, bank.objectives.last())
    editing.place(bank, left_out, None)

    def waiting(held):
        return {item.question for item in inbox.open_items().filter(held)}

    assert waiting(membership.in_bank(bank, "question__")) == {kept, variant}
    assert waiting(~membership.in_bank(bank, "question__")) == {left_out}
    assert waiting(membership.in_objective(bank.objectives.last(), "question__")) == {variant}


@pytest.mark.once
def test_filters_and_coverage_follow_the_rule_in_any_mixture(first, bank):
    dice, labels = random.Random(7), dict(first.chunks.values_list("provision", "label"))
    other = a_bank(first, {"Fees": (["Article 5", "Article 6"], 3)}, ("de",), slug="masters")
    by_label = {
        bank: {"Article 3": "Reports", "Article 4": "Reports", "Article 5": "Closing"},
        other: {"Article 5": "Fees", "Article 6": "Fees"},
    }
    expected = {bank: {}, other: {}}
    for _ in range(80):
        provision, languages = dice.choice([*labels, None]), dice.sample(["en", "de", "fr"], 3)
        family = [bare(provision, languages.pop())]
        family += [bare(provision, code, family[0]) for code in languages[: dice.randrange(3)]]
        for each in expected:
            title = by_label[each].get(labels.get(provision))
            if dice.random() < 0.4:
                objective = dice.choice([*each.objectives.all(), None])
                each.placements.create(question=family[0], objective=objective)
                title = objective and objective.title
            expected[each] |= {q: title for q in family if title and q.language in each.languages}

    for counted in coverage.of_each([bank, other]):
        held = expected[counted.bank]
        assert titles(counted.bank) == held
        for row in counted.objectives:
            own = Counter(q.language for q, title in held.items() if title == row.objective.title)
            assert +row.waiting == own


def test_finding_a_bank_and_an_objective(first, bank):
    closing, other = bank.objectives.last(), a_bank(first, OBJECTIVES, slug="masters")

    assert membership.find_bank("pilots") == Bank.objects.get(slug="pilots")
    assert membership.find_objective("2", bank) == closing
    assert membership.find_objective(str(closing.uid).upper()) == closing
    for slug in ("", "nobody", "a\0b", "\ud800"):
        with pytest.raises(NotFound, match="Stored: masters, pilots"):
            membership.find_bank(slug)
    for name, within in [("0", bank), ("3", bank), ("2", None), ("\0", bank), (closing.uid, other)]:
        with pytest.raises(NotFound, match="no objective"):
            membership.find_objective(str(name), within)
