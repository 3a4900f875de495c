"""The interface in another language, from a catalogue alone."""

import io
import shutil

import lxml.html
import pytest
from babel.messages.pofile import read_po
from django.contrib.admin.models import LogEntry
from django.core.management import call_command
from django.urls import reverse

from quizsite.accounts import invitations, keys
from quizsite.accounts.models import ApiKey
from quizsite.languages import offered
from regulations.refusals import Refused
from tests.support import needs, unmarked
from tests.support.catalogues import catalogue

pytestmark = pytest.mark.once

GERMAN = {"Accept-Language": "de-AT,de;q=0.9,en;q=0.5"}
PAGES = {
    "Inbox": "Eingang",
    "Invite a reviewer": "Jemanden einladen",
    "The username or password is wrong. Capital letters matter in both.": "Das stimmt nicht.",
    "%(name)s is not just a reviewer, so ask an administrator.": "%(name)s prüft nicht nur.",
    "%(name)s can sign in again.": "%(name)s darf wieder hinein.",
    "There is no run %(name)s.": "Es gibt keinen Lauf %(name)s.",
    "There is no such page": "Diese Seite gibt es nicht",
}


@pytest.fixture
def german(tmp_path):
    with catalogue(tmp_path, "de", PAGES, {"Copied.": "Kopiert."}):
        yield


def page_of(response):
    return lxml.html.fromstring(response.text)


def test_no_template_has_unmarked_words():
    assert list(unmarked.report()) == []


@pytest.mark.parametrize(
    "source",
    [
        "<p>{{ name }} has left</p>",
        '<a title="Go back">',
        '{% include "a.html" with verb="Remove" %}',
        '{{ name|default:"none" }}',
        "{{ count|pluralize }}",
    ],
)
def test_unmarked_words_are_found(source):
    assert len(unmarked.unmarked(source)) == 1


def test_without_a_catalogue_a_german_browser_gets_english_and_no_choice(client, db):
    page = page_of(client.get("/admin/login/", headers=GERMAN))

    assert (page.get("lang"), page.get("dir")) == ("en-GB", "ltr")
    assert "Password" in page.text_content()
    assert not page.find_class("qs-languages")


def test_a_page_a_form_and_a_script_follow_the_browser(german, client, db):
    page = page_of(client.post("/admin/login/", {"username": "a", "password": "b"}, headers=GERMAN))
    script = client.get(page.xpath("//script/@src")[0])

    assert page.get("lang") == "de"
    assert "Das stimmt nicht." in page.text_content()
    assert '"Copied.": "Kopiert."' in script.text
    assert "Diese Seite gibt es nicht" in client.get("/nowhere/", headers=GERMAN).text
    assert client.get("/languages/fr.js").status_code == 404


def test_a_choice_on_the_invitation_page_overrides_the_browser(german, client, editor):
    address = reverse("invitation", args=[invitations.issue(editor, "Ines")[1]])
    (form,) = page_of(client.get(address)).find_class("qs-languages")

    chosen = client.post(form.action, {**form.fields, "language": "de"}, follow=True)

    assert chosen.redirect_chain == [(address, 302)]
    assert page_of(chosen).get("lang") == "de"
    assert page_of(chosen).xpath("//button[@name='language']/text()") == ["English", "Deutsch"]


def test_a_refusal_is_translated_but_not_the_api_or_what_is_stored(
    german, client, editor, reviewer
):
    client.force_login(editor)

    def send(action, user):
        asked = {"action": action, "id": user.pk}
        return client.post(reverse("review:team"), asked, headers=GERMAN, follow=True).text

    refused, done = send("deactivate", editor), send("reactivate", reviewer)
    key = {"X-API-Key": keys.issue(ApiKey(user=editor))}
    error = client.get("/api/v1/runs/0123456789", headers=GERMAN | key).json()["error"]

    for words in (f"{editor.username} prüft nicht nur.", "Eingang", "Jemanden einladen"):
        assert words in refused
    assert f"{reviewer.username} darf wieder hinein." in done
    assert LogEntry.objects.get().change_message == "Reactivated on the team's page."
    assert error["message"] == "There is no run '0123456789'."


@pytest.mark.parametrize(
    ("locale", "name", "direction"), [("ar", "العربيّة", "rtl"), ("mt", "Malti", "ltr")]
)
def test_any_language_can_be_added(tmp_path, client, db, locale, name, direction):
    with catalogue(tmp_path, locale, {"Log in": "×××"}):
        page = page_of(client.get("/admin/login/", headers={"Accept-Language": locale}))

    assert (page.get("lang"), page.get("dir")) == (locale, direction)
    assert name in page.text_content()
    assert "×××" in page.text_content()


def test_the_log_of_changes_names_fields_in_english(tmp_path, admin_client, reviewer):
    with catalogue(tmp_path, "de", {"Roles": "Rollen"}):
        address = reverse("admin:auth_user_change", args=[reviewer.pk])
        admin_client.post(address, {"username": reviewer.username}, headers=GERMAN)

    assert '"Roles"' in LogEntry.objects.get().change_message


def test_the_words_are_collected_with_no_warning_and_compile(tmp_path, monkeypatch, settings):
    if not shutil.which("xgettext"):
        needs.missing("needs GNU gettext")
    monkeypatch.setattr(offered, "PACKAGED", tmp_path)
    settings.LOCALE_PATHS, said = [tmp_path], io.StringIO()
    with pytest.raises(Refused, match="no catalogue yet"):
        call_command("compilemessages")

    call_command("makemessages", locale=["de"], stdout=said)
    call_command("compilemessages", verbosity=0)

    assert "warning" not in said.getvalue()
    for domain, words in (("django", PAGES), ("djangojs", ["Copied."])):
        with (tmp_path / "de" / "LC_MESSAGES" / f"{domain}.po").open("rb") as file:
            collected = read_po(file)
        assert [each for each in words if each not in collected] == []
    assert offered.languages([tmp_path]) == [("en-gb", "English"), ("de", "Deutsch")]
