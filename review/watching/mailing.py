"""Hands one plain email to the site's mail server."""

import contextlib
import smtplib
from email.utils import parseaddr
from uuid import UUID

from django.conf import settings
from django.core.mail import EmailMessage, get_connection

from generation.redaction import HIDDEN, redact

_LONGEST_SUBJECT = 200


class NotSent(Exception):
    """The message names the cause, and holds no password."""


def is_set_up() -> bool:
    return ".dummy." not in settings.EMAIL_BACKEND


def one_line(text: str, longest: int = _LONGEST_SUBJECT) -> str:
    line = "".join(filter(str.isprintable, " ".join(text.split())))
    return line if len(line) <= longest else f"{line[: longest - 1]}…"


def send(to: str, subject: str, body: str, uid: UUID) -> None:
    """A repeat has the same Message-ID, by which many mailboxes drop it."""
    domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]
    headers = {"Message-ID": f"<{uid}@{domain}>", "Auto-Submitted": "auto-generated"}
    # A mail program would decode "=?utf-8?q?...?=", and could find a line break in it.
    subject = one_line(subject).replace("=?", "= ?")
    connection = get_connection(**settings.SMTP)
    try:
        connection.open()
        EmailMessage(subject, body, to=[to], headers=headers, connection=connection).send()
    except (OSError, ValueError) as error:
        raise NotSent(_cause(error)) from None
    finally:
        # The server has taken the email by now, or has not, whatever it says to goodbye.
        with contextlib.suppress(OSError):
            connection.close()


def _cause(error: Exception) -> str:
    if isinstance(error, smtplib.SMTPAuthenticationError):
        return "The mail server refused the user name or password in QUIZSITE_SMTP_URL."
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        error = smtplib.SMTPResponseException(*next(iter(error.recipients.values())))
    said = str(error) or type(error).__name__
    if isinstance(error, smtplib.SMTPResponseException):
        reply = error.smtp_error
        words = reply.decode(errors="replace") if isinstance(reply, bytes) else reply
        said = f"{error.smtp_code} {words}"
    # By itself, since `redact` leaves a short one alone.
    if password := settings.SMTP.get("password"):
        said = said.replace(password, HIDDEN)
    return f"The mail server did not take it ({one_line(redact(said)).rstrip('.')})."
