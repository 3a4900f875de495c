"""Issues, checks and revokes API keys."""

import secrets
from datetime import datetime, timedelta

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext

from quizsite.accounts.bookkeeping import unless_busy
from quizsite.accounts.hashing import hash_of
from quizsite.accounts.models import ApiKey
from regulations.refusals import Conflict, Refused

START = "qs_"
PREFIX_LENGTH = len(START) + 10
MAX_DAYS = 3650
# Each key has a rate limit of its own, so there must be an end to them.
MAX_OWN_KEYS = 25
# The last use is known to within this, so that a busy key is not written on every request.
LAST_USE_PRECISION = timedelta(minutes=1)


def issue(key: ApiKey) -> str:
    """Saves the key and returns its secret, which cannot be had again."""
    secret = f"{START}{secrets.token_hex(5)}_{secrets.token_hex(24)}"
    key.prefix, key.sha256 = secret[:PREFIX_LENGTH], hash_of(secret)
    key.save()
    return secret


def issue_own(key: ApiKey, made_with: ApiKey | None) -> str:
    """For whoever asks through the API, with a password's token or with another key."""
    latest = made_with.expires_at if made_with else None
    key.expires_at = key.expires_at or latest
    now = timezone.now()
    if key.expires_at and not now < key.expires_at <= now + timedelta(days=MAX_DAYS):
        raise Refused(f"A key must expire in the future, and within {MAX_DAYS} days.")
    if latest and key.expires_at and key.expires_at > latest:
        raise PermissionDenied(
            f"This key expires on {latest:%Y-%m-%d at %H:%M} UTC, "
            "so it cannot make one that lasts longer."
        )
    if usable().filter(user=key.user).count() >= MAX_OWN_KEYS:
        raise Conflict(f"You have {MAX_OWN_KEYS} active keys or more. Revoke one first.")
    return issue(key)


def expiry_after(days: int | None) -> datetime | None:
    if days is None:
        return None
    if not 1 <= days <= MAX_DAYS:
        raise Refused(
            gettext("A key that expires must last from 1 to %(days)s days.") % {"days": MAX_DAYS}
        )
    return timezone.now() + timedelta(days=days)


def usable() -> QuerySet[ApiKey]:
    standing = ApiKey.objects.filter(revoked_at=None, user__is_active=True)
    return standing.exclude(expires_at__lte=timezone.now())


def find(secret: str) -> ApiKey | None:
    """The key if it can be used now, which counts as a use of it."""
    key = usable().select_related("user").filter(sha256=hash_of(secret)).first()
    now = timezone.now()
    if key and (key.last_used_at is None or now - key.last_used_at >= LAST_USE_PRECISION):
        key.last_used_at = now
        with unless_busy():
            ApiKey.objects.filter(pk=key.pk).update(last_used_at=now)
    return key


def revoke(keys: QuerySet[ApiKey]) -> int:
    return keys.filter(revoked_at=None).update(revoked_at=timezone.now())
