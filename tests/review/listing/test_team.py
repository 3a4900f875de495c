"""The team's page."""

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from quizsite.accounts import invitations, keys, roles
from quizsite.accounts.models import ApiKey
from review import approvals, assigning, decisions
from review.models import Assignment, Review
from tests.support.listing import LIST, TEAM, assignees
from tests.support.reviewing import reword, seen


@pytest.fixture
def press(client, eddie):
    client.force_login(eddie)
    return lambda action, **fields: client.post(TEAM, {"action": action, **fields}, follow=True)


def test_a_rule_is_added_and_removed_and_the_load_follows(press, three, rita):
    decisions.accept(seen(three[0]), rita)
    response = press("add_rule", topic="harbours/Chapter I", reviewer=rita.pk)

    assert "Rule added. 1 waiting question changed hands." in response.text
    loads = [(m.user.username, m.assigned, m.decided_recently) for m in response.context["members"]]
    assert (loads, response.context["unassigned"]) == ([("eddie", 0, 0), ("rita", 1, 1)], 1)

    rule = Assignment.objects.get().pk
    assert press("remove_rule", id=rule).context["unassigned"] == 2
    assert "no longer there" in press("remove_rule", id=rule).text


@pytest.mark.once
def test_bad_input_names_its_cause_and_keeps_the_form(press, law, rita):
    response = press("add_rule", reviewer=rita.pk)
    assert "Choose a topic, a tag or a language" in response.text
    assert f'value="{rita.pk}" selected' in response.text
    assert "one approval or two" in press("require", regulation="harbours", approvals=3).text
    assert "This field is required" in press("invite", name=" ").text
    assert press("deactivate", id="9" * 30).status_code == press("nothing").status_code == 400


@pytest.mark.once
def test_requiring_two_frees_what_its_assignee_edited(press, three, law, rita):
    assigning.add_rule(rita, law.regulation)
    reword(three[0], rita)

    assert "Set by eddie" in press("require", regulation="harbours", approvals=2).text
    assert approvals.strict_regulations() == [law.regulation_id]
    assert assignees(three) == [None, "rita", "rita"]


def test_deactivating_shuts_a_reviewer_out_and_frees_their_questions(press, three, law, rita, ravi):
    assigning.add_rule(ravi, law.regulation)
    assigning.add_rule(rita, language="en")
    decisions.accept(seen(three[0]), rita)
    secret, hers = keys.issue(ApiKey(user=rita)), Client()
    hers.force_login(rita)

    assert "Paused" in press("deactivate", id=rita.pk).text
    assert (hers.get(LIST).status_code, keys.find(secret)) == (302, None)
    assert assignees(three[1:]) == ["ravi", "ravi"]
    assert Review.objects.get().reviewer == rita
    assert LogEntry.objects.get().user.username == "eddie"

    press("reactivate", id=rita.pk)
    assert assignees(three[1:]) == ["rita", "rita"]


def test_an_editor_deactivates_nobody_who_is_more_than_a_reviewer(press, eddie, rita, ravi):
    rita.user_permissions.add(Permission.objects.get(codename="change_user"))
    ravi.is_superuser = True
    ravi.save()
    other = roles.create_user("edna", "editor")
    other.groups.add(*rita.groups.all())

    for user in (eddie, rita, ravi, other, roles.create_user("cora", "consumer")):
        assert "ask an administrator" in press("deactivate", id=user.pk).text
        user.refresh_from_db()
        assert user.is_active


@pytest.mark.once
def test_the_queries_do_not_grow_with_the_team(client, eddie, three, law):
    def count():
        with CaptureQueriesContext(connection) as queries:
            client.get(TEAM)
        return len(queries)

    client.force_login(eddie)
    few = count()
    for name in ("ana", "ben", "cyd"):
        assigning.add_rule(roles.create_user(name, "reviewer"), law.regulation)
        invitations.issue(eddie, name)
    assert count() == few == 22
