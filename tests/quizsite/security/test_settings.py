"""What is safe by default, and what QUIZSITE_PUBLIC_URL changes."""

import io
import re
import stat

import pytest
from django.contrib.auth.models import User
from django.core.files.storage import default_storage
from django.core.management import CommandError, call_command
from django.test import Client

from generation.environment import ConfigError
from quizsite import home
from regulations import kept_files
from regulations.refusals import Refused
from tests.quizsite.security.support import HOST, PUBLIC_URL, apply_production, settings_with
from tests.support.api import PASSWORD, with_password
from tests.support.at_once import at_once
from tests.support.listing import TEAM

THROUGH_PROXY = {"Host": HOST, "X-Forwarded-Proto": "https"}


def check_deploy():
    call_command("check", "--deploy", "--fail-level=WARNING", stdout=io.StringIO())


def mode_of(path):
    return stat.S_IMODE(path.stat().st_mode)


def sign_in(client, user, origin):
    token = client.get("/admin/login/").cookies["csrftoken"].value
    form = {"username": user.username, "password": PASSWORD, "csrfmiddlewaretoken": token}
    return client.post("/admin/login/", form, headers={"Origin": origin})


def test_a_database_server_alone_leaves_plain_http_working_and_debug_off(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgresql://127.0.0.1/quizsite")
    chosen = settings_with(monkeypatch)

    for name in ("DEBUG", "SECURE_SSL_REDIRECT", "SESSION_COOKIE_SECURE", "CSRF_COOKIE_SECURE"):
        assert chosen[name] is False
    assert not chosen["SECURE_HSTS_SECONDS"]
    assert (chosen["SECURE_PROXY_SSL_HEADER"], chosen["TRUSTED_PROXIES"]) == (None, 0)


def test_check_deploy_names_the_variable_that_settles_it(settings, monkeypatch):
    with pytest.raises(CommandError, match="QUIZSITE_PUBLIC_URL=https://"):
        check_deploy()

    apply_production(settings, monkeypatch)
    check_deploy()

    settings.SECRET_KEY = "ab" * 30
    with pytest.raises(CommandError, match="W009"):
        check_deploy()


@pytest.mark.parametrize(
    ("given", "origin", "host"),
    [
        ("HTTPS://Quiz.Example.org:443/", PUBLIC_URL, HOST),
        (f"{PUBLIC_URL}:8443", f"{PUBLIC_URL}:8443", HOST),
        ("https://[2001:db8::1]", "https://[2001:db8::1]", "[2001:db8::1]"),
        ("http://intranet:8000", "http://intranet:8000", "intranet"),
    ],
)
def test_the_public_url_is_read_as_a_browser_would_send_it(monkeypatch, given, origin, host):
    chosen = settings_with(monkeypatch, PUBLIC_URL=given, ALLOWED_HOSTS="other")

    assert chosen["CSRF_TRUSTED_ORIGINS"] == [origin]
    assert chosen["ALLOWED_HOSTS"][-2:] == [host, "other"]
    assert chosen["SESSION_COOKIE_SECURE"] == origin.startswith("https")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PUBLIC_URL", HOST),
        ("PUBLIC_URL", f"{PUBLIC_URL}/quiz"),
        ("PUBLIC_URL", f"{PUBLIC_URL}:99999"),
        ("PUBLIC_URL", f"https://me:hunter2@{HOST}"),
        ("PUBLIC_URL", "https://*"),
        ("DEBUG", "true"),
        ("SECRET_KEY", "hunter2"),
        ("HSTS", "yes"),
        ("LOG_LEVEL", "loud"),
        ("LOG_FORMAT", "xml"),
    ],
)
def test_a_bad_or_unsafe_production_setting_is_refused_by_name(monkeypatch, name, value):
    with pytest.raises(ConfigError, match=f"^QUIZSITE_{name} ") as refusal:
        settings_with(monkeypatch, **{"PUBLIC_URL": PUBLIC_URL, name: value})

    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("choice", "header"),
    [
        ("", "max-age=31536000; includeSubDomains; preload"),
        ("subdomains", "max-age=31536000; includeSubDomains"),
        ("host", "max-age=31536000"),
        ("off", None),
    ],
)
def test_hsts_can_be_narrowed(settings, monkeypatch, choice, header):
    apply_production(settings, monkeypatch, HSTS=choice)

    assert Client(headers=THROUGH_PROXY).get("/").get("Strict-Transport-Security") == header


def test_behind_a_proxy_that_rewrites_the_host_forms_and_links_work(settings, monkeypatch, editor):
    apply_production(settings, monkeypatch)
    with_password(editor)
    headers = THROUGH_PROXY | {"Host": "127.0.0.1:8000"}
    browser = Client(enforce_csrf_checks=True, headers=headers)

    assert sign_in(browser, editor, "https://other.example.org").status_code == 403
    cookies = sign_in(browser, editor, PUBLIC_URL).cookies
    assert [cookies[name]["secure"] for name in ("sessionid", "csrftoken")] == [True, True]

    form = {"action": "invite", "name": "Ines", "csrfmiddlewaretoken": cookies["csrftoken"].value}
    link = browser.post(TEAM, form, headers={"Origin": PUBLIC_URL}).context["link"]
    assert re.fullmatch(rf"{PUBLIC_URL}/invitation/\w+/", link)


def test_a_new_site_has_no_account(db):
    assert not User.objects.exists()


def test_demo_refuses_a_production_site(db, settings, monkeypatch):
    apply_production(settings, monkeypatch)

    with pytest.raises(Refused, match="QUIZSITE_PUBLIC_URL"):
        call_command("demo", "no-such-file.html", "--port=0")


def test_all_who_start_at_once_get_one_secret_which_lasts(tmp_path):
    def secret(name="home"):
        return home.secret.__wrapped__(tmp_path / name)

    (made,) = set(at_once(*[secret] * 8))

    assert len(made) >= 50
    assert made == secret() != secret("another")


def test_only_the_owner_can_read_the_home_its_secret_and_uploads(tmp_path, edition):
    made, empty, in_use = (tmp_path / name for name in ("made", "empty", "in use"))
    for folder in (empty, in_use):
        folder.mkdir()
        folder.chmod(0o755)
    (in_use / "notes.txt").touch()
    for folder in (made, empty, in_use):
        home.secret(folder)
    upload = tmp_path / default_storage.path(kept_files.path_of(edition.sha256))

    assert list(map(mode_of, (made, empty, in_use))) == [0o700, 0o700, 0o755]
    assert list(map(mode_of, (in_use / "secret", upload, upload.parent))) == [0o600, 0o600, 0o700]


def test_a_secret_that_cannot_be_read_is_named(tmp_path):
    (tmp_path / "secret").mkdir()

    with pytest.raises(ConfigError, match="set QUIZSITE_SECRET_KEY"):
        home.secret(tmp_path)
