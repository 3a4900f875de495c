"""Slows the guessing of passwords, at the admin's sign-in and the API's alike."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.models import User
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext

from quizsite.accounts import limits

PERIOD = timedelta(minutes=15)
TRIES_FROM_ONE_ADDRESS = 10
# Higher, so that a stranger at one address cannot shut the owner out.
TRIES_FROM_ANYWHERE = 100


@contextmanager
def attempt(request: HttpRequest, username: str) -> Iterator[None]:
    """Counts as a wrong password if the block raises, whether or not there is such a user.

    It is counted beforehand, so that guesses sent all at once gain nothing.
    """
    # People type their password in the wrong box, so the name is not stored.
    name = User.normalize_username(username).encode(errors="replace")
    who = salted_hmac(__name__, name, algorithm="sha256").hexdigest()
    address = limits.address_of(request)
    here, anywhere = f"password:{who}:{address}", f"password:{who}"
    too_often = gettext("Too many attempts to sign in.")
    limits.take(f"sign-in:{address}", settings.ANONYMOUS_RATE_LIMIT, problem=too_often)
    guessed = gettext("Too many wrong passwords for this username.")
    limits.take(here, TRIES_FROM_ONE_ADDRESS, PERIOD, guessed)
    limits.take(anywhere, TRIES_FROM_ANYWHERE, PERIOD, guessed)
    yield
    limits.forget(here)
    limits.give_back(anywhere)
