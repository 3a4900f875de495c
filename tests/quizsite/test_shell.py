"""The menu, logging in, the error pages, and the rights that roles bring."""

import lxml.html
import pytest
from django.contrib.auth.models import Group, Permission, User
from django.core.management.sql import emit_post_migrate_signal

from quizsite.accounts import roles
from review import permissions

pytestmark = pytest.mark.django_db


def person(role):
    user = roles.create_user(role, role)
    user.set_password("an old password")
    user.save()
    return user


def texts(response, path):
    return [each.text_content().strip() for each in lxml.html.fromstring(response.text).xpath(path)]


@pytest.mark.parametrize("role", ["reviewer", "editor"])
def test_each_link_in_the_menu_opens_and_is_marked_there(client, role):
    client.force_login(person(role))
    menu = client.get("/admin/").context["site_menu"]
    entries = [entry for group in menu.groups for entry in group]

    assert ("Team" in [entry.title for entry in entries]) == (role == "editor")
    for entry in entries:
        for page in entry.pages:
            response = client.get(page.link, follow=True)
            tabs = texts(response, "//*[@class='qs-section-tabs']/a[@aria-current]")
            assert response.status_code == 200, page
            assert texts(response, "//*[@id='sidebar']//a[@aria-current]") == [entry.title]
            assert tabs == ([page.title] if len(entry.pages) > 1 else [])


def test_a_page_outside_the_menu_marks_nothing(admin_client):
    assert texts(admin_client.get("/admin/password_change/"), "//a[@aria-current]") == []


@pytest.mark.parametrize(
    ("password", "told"),
    [("an old password", "for reviewers and editors"), ("another", "password is wrong")],
)
def test_a_refused_login_says_why(client, password, told):
    person("consumer")

    response = client.post("/admin/login/", {"username": "consumer", "password": password})

    assert told in texts(response, "//*[@role='alert']")[0]
    assert "_auth_user_id" not in client.session


def test_a_reviewer_changes_their_password(client):
    client.force_login(reviewer := person("reviewer"))
    new = dict.fromkeys(("new_password1", "new_password2"), "a newer password")

    refused = client.post("/admin/password_change/", {"old_password": "another", **new})
    changed = client.post(
        "/admin/password_change/", {"old_password": "an old password", **new}, follow=True
    )

    reviewer.refresh_from_db()
    assert "incorrectly" in texts(refused, "//*[@class='qs-field-error']")[0]
    assert texts(changed, "//h2") == ["Your password has been changed"]
    assert reviewer.check_password("a newer password")


def test_an_administrator_gives_a_role_by_ticking_it(admin_client):
    consumer, role = person("consumer"), Group.objects.get(name="Reviewer")
    address = f"/admin/auth/user/{consumer.pk}/change/"
    (form,) = lxml.html.fromstring(admin_client.get(address).text).xpath("//main//form")
    form.fields["groups"] = [str(role.pk)]

    admin_client.post(address, dict(form.form_values()))

    promoted = User.objects.get(pk=consumer.pk)
    assert promoted.is_staff and promoted.has_perm(permissions.REVIEW)
    assert promoted.check_password("an old password")


def test_an_error_page_says_what_happened_and_leads_back(client):
    client.force_login(person("reviewer"))
    responses = {
        "This request could not be read": client.get("/admin/", headers={"Host": "not a host"}),
        "Your role does not allow this": client.get("/admin/team/"),
        "There is no such page": client.get("/admin/nothing/"),
    }

    for heading, response in responses.items():
        assert texts(response, "//h1") == [heading]
        assert texts(response, "//a[@href='/admin/']") == ["Back to Quizsite"]


def test_an_upgrade_gives_editors_new_rights_and_keeps_those_that_an_operator_added():
    editor, reviewer = person("editor"), person("reviewer")
    Permission.objects.filter(codename="manage_reviews").delete()
    reviewer.groups.get().permissions.add(Permission.objects.get(codename="view_user"))

    emit_post_migrate_signal(verbosity=0, interactive=False, db="default")

    assert editor.has_perm(permissions.MANAGE_REVIEWS)
    assert not reviewer.has_perm(permissions.MANAGE_REVIEWS)
    assert reviewer.has_perm("auth.view_user")
