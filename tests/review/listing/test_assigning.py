"""Who gets which question."""

import pytest

from generation.models import QuestionDraft
from quizsite.accounts import roles
from regulations.editions import make_current
from regulations.refusals import Refused
from review import approvals, assigning, decisions, tags
from review.chapters import chapters_of
from review.models import Assignment
from tests.support.amending import CODE, ask, stored
from tests.support.listing import CHAPTERS, assignees
from tests.support.reviewing import reword, seen


@pytest.mark.once
def test_a_rule_assigns_what_waits_and_what_arrives(three, law, rita):
    assert assigning.add_rule(rita, law.regulation, chapters_of(law)[0]) == 2
    later = [ask(law, "Article 2", "tows another"), ask(law, "Article 5", "the fee")]
    assert assignees(three + later) == ["rita", "rita", None, "rita", None]


def test_the_closest_rule_wins_and_language_comes_first(three, law, rita, ravi, eddie):
    QuestionDraft.objects.filter(pk=three[0].pk).update(language="fr")
    assigning.add_rule(eddie, language="fr")
    assigning.add_rule(rita, law.regulation)
    assigning.add_rule(ravi, law.regulation, chapters_of(law)[0])
    assert assignees(three) == ["eddie", "ravi", "rita"]

    assert assigning.remove_rule(Assignment.objects.get(reviewer=ravi)) == 1
    assert assignees(three) == ["eddie", "rita", "rita"]


@pytest.mark.once
def test_people_with_the_same_rule_share_whole_provisions(law, rita, ravi):
    for each in (rita, ravi):
        assigning.add_rule(each, law.regulation)
    places = [("Article 5", "the fee"), ("Article 6", "green light")] * 2
    names = assignees([ask(law, *place) for place in places])
    assert names[:2] == names[2:]
    assert set(names) == {"rita", "ravi"}


@pytest.mark.once
def test_rules_leave_alone_what_was_assigned_by_hand(three, law, rita, ravi):
    assigning.assign([three[0].pk], ravi)
    assigning.add_rule(rita, law.regulation)
    assigning.assign([three[1].pk], None)
    assigning.add_rule(ravi, language="de")
    assert assignees(three) == ["ravi", None, "rita"]

    reword(three[0], ravi)
    assigning.remove_rule(Assignment.objects.get(reviewer=rita))
    assert assignees(three) == ["ravi", None, None]


def test_a_tags_rule_follows_tagging(three, rita):
    (tag,) = tags.set_tags(three[0], "fees")
    assigning.add_rule(rita, tag=tag)
    tags.set_tags(three[0], "")
    tags.add([three[1].pk], "Fees")
    assert assignees(three) == [None, "rita", None]


@pytest.mark.once
def test_the_second_approval_never_goes_to_the_giver_of_the_first(three, law, rita, ravi, eddie):
    approvals.require(law.regulation, 2, eddie)
    assigning.add_rule(rita, law.regulation)
    decisions.accept(seen(three[0]), rita)
    assert assignees(three) == [None, "rita", "rita"]
    assert "needs someone else" in assigning.assign([three[0].pk], rita)[three[0].pk]

    assigning.add_rule(ravi, language="en")
    decisions.accept(seen(three[1]), ravi)
    assert assignees(three) == ["ravi", "rita", "ravi"]


@pytest.mark.once
def test_neither_approval_goes_to_whoever_edited(three, law, rita, ravi, eddie):
    approvals.require(law.regulation, 2, eddie)
    assigning.add_rule(rita, law.regulation)
    reword(three[0], rita)
    assert assignees(three[:1]) == [None]
    decisions.accept(seen(three[0]), ravi)
    assert assignees(three[:1]) == [None]


@pytest.mark.once
def test_a_disagreement_can_go_only_to_an_editor(three, law, rita, ravi, eddie):
    approvals.require(law.regulation, 2, eddie)
    assigning.add_rule(ravi, law.regulation)
    decisions.accept(seen(question := three[0]), rita)
    decisions.reject(seen(question), ravi, "", "trivial")

    assert "needs an editor" in assigning.assign([question.pk], rita)[question.pk]
    assert assignees([question]) == [None]
    assigning.assign([question.pk], eddie)
    assert assignees([question]) == ["eddie"]


def test_a_provision_added_to_a_chapter_joins_its_rule(law, rita):
    assigning.add_rule(rita, law.regulation, chapters_of(law)[1])
    renamed = {label: [f"{path[0]} (recast)"] for label, path in CHAPTERS.items()}
    pilots = {"Article 7": ("Pilots", "A tanker shall take a pilot on board.")}
    make_current(later := stored(CODE | pilots, chapters=renamed))

    questions = [ask(later, "Article 7", "a pilot"), ask(later, "Article 1", "naval bases")]
    assert assignees(questions) == ["rita", None]


def test_a_rule_that_could_do_nothing_is_refused(rita):
    assigning.add_rule(rita, language="fr")
    with pytest.raises(Refused, match="already has that rule"):
        assigning.add_rule(rita, language="fr")
    with pytest.raises(Refused, match="Choose a topic"):
        assigning.add_rule(rita)
    with pytest.raises(Refused, match="not an active reviewer"):
        assigning.add_rule(roles.create_user("cora", "consumer"), language="fr")
