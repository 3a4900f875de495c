"""The mail server's settings and faults, and what goes into a header."""

import uuid

import pytest

from generation.environment import ConfigError
from quizsite import smtp
from regulations.models import Edition
from review.amendments import switching
from review.models.watches import Notice
from review.watching import health, mailing, watches
from tests.review.watching.conftest import AMENDED
from tests.support.web import reply


def test_the_email_waits_for_the_mail_server(web, clock, watch, owner, post_office, caplog):
    web.pages["/law"] = reply(AMENDED)
    for replies, said in [
        ({"AUTH": "535 s3cr/ is wrong"}, "refused the user name or password"),
        ({"MAIL": "421 closed to s3cr/"}, "421 closed to [hidden]"),
        ({"RCPT": "450 full"}, "450 full"),
    ]:
        post_office.replies = replies
        clock.days_pass()
        assert said in health.checks()[1].message
    switching.make_current(Edition.objects.last(), owner)
    post_office.replies = {"QUIT": "500 no goodbye"}
    clock.tick()
    assert post_office.inbox == []

    clock.days_pass(2)

    (mail,) = post_office.inbox
    assert str(Notice.objects.get().uid) in mail["Message-ID"]
    for words in ("made current since", "Amended: Article 8"):
        assert words in mail.get_content()
    assert (health.checks()[1].state, "s3cr" in caplog.text) == ("ok", False)


def test_the_email_waits_for_settings_and_an_address(
    web, clock, watch, owner, settings, mailoutbox
):
    working, settings.EMAIL_BACKEND = settings.EMAIL_BACKEND, "x.dummy.EmailBackend"
    web.pages["/law"] = reply(AMENDED)
    clock.days_pass()
    assert health.checks()[1].message.endswith("`QUIZSITE_SMTP_URL`. 1 email waits.")
    settings.EMAIL_BACKEND, owner.email = working, ""
    owner.save()
    clock.days_pass()
    assert (mailoutbox, "robots (en)" in health.checks()[0].message) == ([], True)

    watches.give_address(owner, "new@example.org")
    clock.tick()

    assert [mail.to for mail in mailoutbox] == [["new@example.org"]]


@pytest.mark.parametrize(
    ("title", "subject"),
    [
        ("Act\r\nBcc: x@example.org", "Act Bcc: x@example.org"),
        ("=?utf-8?q?A=0D=0AB?=", "= ?utf-8?q?A=0D=0AB?="),
        ("Größe\u2028<b>\u202e\0", "Größe <b>"),
        ("x" * 2000, "x" * 199 + "…"),
    ],
    ids=["line break", "encoded word", "not ASCII", "long"],
)
def test_a_title_stays_text_in_the_subject(post_office, title, subject):
    mailing.send("eddie@example.org", title, "Body", uuid.uuid4())

    (mail,) = post_office.inbox
    assert (mail["Subject"].strip(), mail["Bcc"]) == (subject, None)


def test_a_server_without_tls_gets_no_password(post_office, settings):
    settings.SMTP |= {"use_tls": True}

    with pytest.raises(mailing.NotSent, match="STARTTLS"):
        mailing.send("eddie@example.org", "Subject", "Body", uuid.uuid4())


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("smtp://a%40b:p%2Fw@mail.test", (587, "a@b", "p/w", True, False)),
        ("smtps://mail.test", (465, "", "", False, True)),
        ("smtp://mail.test:25?tls=off", (25, "", "", False, False)),
        ("smtp://localhost:1025", (1025, "", "", False, False)),
    ],
)
def test_the_url_gives_the_connection(monkeypatch, url, expected):
    monkeypatch.setenv("QUIZSITE_SMTP_URL", url)
    monkeypatch.setenv("QUIZSITE_SMTP_TIMEOUT", "5")

    found = smtp.connection_options()

    names = ("port", "username", "password", "use_tls", "use_ssl", "timeout")
    assert tuple(found[name] for name in names) == (*expected, 5)


@pytest.mark.parametrize(
    "url",
    [
        "mail.test",
        "http://me:pw1@mail.test:25",
        "smtp://me:pw1/x@mail.test",
        "smtp://me:pw1@mail.test?tls=off",
        "smtp://me:pw1@mail.test?ssl=1",
    ],
)
def test_a_bad_url_is_refused_without_its_password(monkeypatch, url):
    monkeypatch.setenv("QUIZSITE_SMTP_URL", url)

    with pytest.raises(ConfigError, match="QUIZSITE_SMTP_URL") as refusal:
        smtp.connection_options()
    assert "pw1" not in str(refusal.value)


def test_the_sender(monkeypatch):
    assert smtp.sender("quiz.test") == "Quizsite <quizsite@quiz.test>"
    monkeypatch.setenv("QUIZSITE_EMAIL_FROM", "Training <t@example.org>")
    assert smtp.sender("") == "Training <t@example.org>"
    monkeypatch.setenv("QUIZSITE_EMAIL_FROM", "Training")
    with pytest.raises(ConfigError, match="QUIZSITE_EMAIL_FROM"):
        smtp.sender("")
