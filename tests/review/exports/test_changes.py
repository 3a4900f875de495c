"""The log, and the changes since an export."""

import csv

import pytest

from quizsite.accounts import roles
from regulations.editions import make_current
from regulations.refusals import NotFound, Refused
from review import decisions
from review.exports import entries, log, removals
from review.models import Tag
from tests.support.amending import CODE, ask, edited, renumbered, stored
from tests.support.exporting import exported, ids, name
from tests.support.reviewing import reword, seen


def to_remove(export):
    return [(row["name"], row["cause"], row["replaced"]) for row in export.lists["to_remove"]]


def revise(question, user, stem="By when is a report due?"):
    reword(question, user, stem)
    decisions.accept(seen(question), user)


@pytest.mark.once
def test_the_log_has_what_was_really_in_the_file(deadline, light, rita, choosy):
    whole, partial = exported(), exported(rita, choosy)
    revise(deadline, rita)
    later = exported(provision="Article 3")

    assert (partial.questions, partial.left_out, partial.weakened) == (1, 1, 1)
    assert [row["name"] for row in log.named(entries.in_file(partial))] == [
        name(deadline, "Article 3")
    ]
    assert partial.lists["left_out"][0]["name"] == name(light, "Article 6")
    assert partial.lists["weakened"][0]["reason"] == "No feedback. No citation."
    assert log.holding(light) == [log.Holding(whole, 1)]
    assert [(each.export, each.revision) for each in log.holding(deadline)] == [
        (later, 2),
        (partial, 1),
        (whole, 1),
    ]
    assert log.holding(deadline, rita) == [log.Holding(partial, 1)]


def test_people_reach_their_own_exports_and_editors_all(rita, ravi, eddie):
    ritas = exported(rita)
    rita.delete()

    with pytest.raises(NotFound):
        exported(ravi, since=ritas)
    assert exported(eddie, since=ritas).since.taken_by == "rita through the API"


@pytest.mark.once
def test_changes_are_the_new_and_revised_and_those_to_remove(deadline, light, fee, rita):
    first = exported()
    decisions.accept(seen(fee), rita)
    revise(deadline, rita)
    decisions.withdraw(seen(light), rita, "Too easy")

    changes = exported(since=first)

    assert changes.ids == ids(deadline, fee)
    assert to_remove(changes) == [
        (name(deadline, "Article 3"), "revised", True),
        (name(light, "Article 6"), "withdrawn", False),
    ]
    assert log.holding(light) == [log.Holding(first, 1)]


def test_a_chain_compares_with_all_that_the_recipient_holds(
    deadline, light, fee, rita, monkeypatch
):
    monkeypatch.setattr(entries, "BLOCK_SIZE", 2)
    exam = Tag.objects.create(name="exam")
    exam.questions.add(deadline, light, fee)
    first = exported(tag="exam")
    exam.questions.remove(light)
    second = exported(since=first)
    decisions.accept(seen(fee), rita)
    # Nobody imported this one.
    exported(since=second)
    third = exported(since=second)
    exam.questions.set([light, fee])
    fourth = exported(since=third)
    fifth = exported(since=fourth)

    assert [each.ids for each in (second, third, fourth, fifth)] == [[], ids(fee), ids(light), []]
    assert [to_remove(each) for each in (second, third, fourth, fifth)] == [
        [(name(light, "Article 6"), "not_matching", False)],
        [],
        [(name(deadline, "Article 3"), "not_matching", False)],
        [],
    ]


@pytest.mark.once
def test_a_question_that_was_left_out_is_not_held(deadline, light, rita, choosy):
    first = exported(format=choosy)
    revise(deadline, rita, "Is it green?")
    revise(light, rita, "Which light?")

    second = exported(since=first)
    third = exported(since=second)

    assert (second.format, second.ids) == (choosy, ids(light))
    assert to_remove(second) == [(name(deadline, "Article 3"), "revised", False)]
    assert (third.ids, third.left_out, to_remove(third)) == ([], 1, [])
    assert exported(since=third, format="json").ids == ids(deadline)


@pytest.mark.once
def test_a_moved_citation_is_sent_again_and_removed_by_its_old_name(deadline, light):
    first = exported()
    make_current(stored(renumbered(CODE, a3=8)))

    changes = exported(since=first)

    assert (changes.ids, changes.data[0]["revision"]) == (ids(deadline), 1)
    assert to_remove(changes) == [(name(deadline, "Article 3"), "moved", True)]
    assert "from Article 3(1) to Article 8(1)" in changes.lists["to_remove"][0]["reason"]


@pytest.mark.once
def test_only_the_team_is_told_why_a_question_left_the_bank(deadline, rita):
    cora = roles.create_user("cora", "consumer")
    firsts = {user: exported(user) for user in (rita, cora)}
    make_current(stored(edited(CODE, "72 hours", "48 hours")))

    causes = [to_remove(exported(user, since=first))[0][1] for user, first in firsts.items()]

    assert causes == ["outdated", "withdrawn"]


@pytest.mark.once
def test_a_draft_that_is_rejected_was_never_in_the_bank(fee, rita):
    first = exported(status="pending")
    decisions.reject(seen(fee), rita, "Too easy")

    assert to_remove(exported(since=first)) == [(name(fee, "Article 5"), "not_matching", False)]


@pytest.mark.once
def test_changes_take_the_same_filters_again_and_no_others(deadline):
    first = exported(language="en")

    assert exported(since=first, language="EN", status="accepted").filters == {"language": "en"}
    for other in ({"language": "de"}, {"tag": "exam"}, {"status": "all"}):
        with pytest.raises(Refused, match=f"its {next(iter(other))} was different"):
            exported(since=first, **other)


@pytest.mark.once
def test_the_list_to_remove_has_the_old_wording_and_no_formula(deadline, rita):
    revise(deadline, rita, "=1+1 is how many hours?")
    first = exported()
    revise(deadline, rita)

    text = removals.as_csv(exported(since=first)).decode("utf-8-sig")

    [row] = csv.DictReader(text.splitlines())
    assert (row["name"], row["replaced"]) == (name(deadline, "Article 3", 2), "yes")
    assert row["question"] == "'=1+1 is how many hours?"


@pytest.mark.once
def test_a_question_that_moves_to_another_category_is_said_to(deadline, light):
    first = exported()
    make_current(stored(renumbered(CODE, a3=8), chapters={"Article 8": ["II"], "Article 6": ["I"]}))

    (removal,) = exported(since=first).lists["to_remove"]

    assert "Its category has changed" in removal["reason"]


def test_a_provision_that_an_amendment_adds_is_exported_in_its_place(deadline, light, rita):
    provisions = list(CODE.items())
    pilots = ("Article 3a", ("Pilots", "A tanker shall take a pilot on board at the outer buoy."))
    make_current(later := stored(dict([*provisions[:4], pilots, *provisions[4:]])))
    added = ask(later, "Article 3a", "take a pilot on board", accepted_by=rita)

    assert exported(order="provision").ids == [*ids(deadline), *ids(added), *ids(light)]
