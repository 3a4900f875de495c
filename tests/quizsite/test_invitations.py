"""Inviting a reviewer with a one-time link."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.utils import timezone

from quizsite.accounts import invitations, roles
from quizsite.accounts.models import Invitation
from regulations.refusals import Conflict
from tests.support.listing import TEAM

PASSWORD = "tern-buoy-42"


@pytest.fixture
def eddie(db, client):
    client.force_login(user := roles.create_user("eddie", "editor"))
    return user


@pytest.fixture
def link(client, eddie):
    return client.post(TEAM, {"action": "invite", "name": "Ines"}).context["link"]


def join(link, visitor=None, **changes):
    data = {"full_name": "Ines Roy", "username": "ines", "password1": PASSWORD} | changes
    return (visitor or Client()).post(link, {"password2": data["password1"], **data}, follow=True)


def test_the_invited_person_lands_in_the_inbox_as_a_reviewer_and_no_more(link):
    visitor = Client()
    assert "eddie has invited you" in visitor.get(link).text
    response = join(link, visitor, is_superuser="on", role="editor")

    ines = User.objects.get(username="ines")
    assert response.request["PATH_INFO"] == "/admin/inbox/"
    assert (ines.get_full_name(), ines.check_password(PASSWORD)) == ("Ines Roy", True)
    assert ines.get_all_permissions() == set(roles.ROLES["reviewer"].permissions)
    assert Invitation.objects.get().used_by == ines
    assert visitor.get(link).url == "/admin/inbox/"


def test_the_link_is_shown_once_and_not_kept(client, link):
    secret = link.split("/")[-2]
    kept = [vars(Invitation.objects.get()), dict(client.session), client.cookies]
    assert secret not in f"{kept} {client.get(TEAM).text}"
    assert "no-store" in Client().get(link)["Cache-Control"]


def test_a_refused_form_keeps_the_names_and_the_link(link):
    for cause, change in {
        "already exists": {"username": "EDDIE"},
        "too common": {"password1": "password"},
        "didn’t match": {"password2": "other"},
        "valid username": {"username": ":me"},
    }.items():
        response = join(link, **change)
        assert response.status_code == 400
        assert cause in response.text
        assert 'value="Ines Roy"' in response.text
    assert join(link).status_code == 200


@pytest.mark.parametrize("end", ["used", "expired", "revoked", "editor gone", "editor demoted"])
def test_a_spent_link_makes_no_account_and_says_what_to_do(client, link, eddie, end):
    {
        "used": lambda: join(link),
        "expired": lambda: Invitation.objects.update(expires_at=timezone.now()),
        "revoked": lambda: client.post(
            TEAM, {"action": "revoke", "id": Invitation.objects.get().pk}
        ),
        "editor gone": lambda: User.objects.update(is_active=False),
        "editor demoted": eddie.groups.clear,
    }[end]()

    response = join(link, username="late")
    assert response.status_code == 410
    assert (end if end in ("used", "expired") else "withdrawn") in response.context["title"]
    assert "new link" in response.text
    with pytest.raises(Conflict):
        invitations.accept(Invitation.objects.get(), "late", "Late", PASSWORD)
    assert not User.objects.filter(username="late").exists()


def test_a_used_link_cannot_be_revoked(client, link):
    join(link)
    response = client.post(TEAM, {"action": "revoke", "id": Invitation.objects.get().pk})
    assert "Deactivate the account instead" in response.text


def test_of_two_who_use_it_at_once_one_joins(editor):
    (invitation, _), start = invitations.issue(editor, "Ines"), Barrier(2)

    def attempt(name):
        start.wait()
        try:
            return invitations.accept(invitation, name, name, PASSWORD)
        except Conflict:
            return None
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        joined = list(filter(None, pool.map(attempt, ("ines", "ivan"))))
    assert len(joined) == 1
    assert list(User.objects.exclude(pk=editor.pk)) == joined
