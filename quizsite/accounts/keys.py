"""Issues, checks and revokes API keys."""

import secrets

from django.db.models import QuerySet
from django.utils import timezone

from quizsite.accounts.hashing import hash_of
from quizsite.accounts.models import ApiKey

PREFIX_LENGTH = len("qs_") + 10


def issue(key: ApiKey) -> str:
    """Saves the key and returns its secret, which cannot be had again."""
    secret = f"qs_{secrets.token_hex(5)}_{secrets.token_hex(24)}"
    key.prefix, key.sha256 = secret[:PREFIX_LENGTH], hash_of(secret)
    key.save()
    return secret


def find(secret: str) -> ApiKey | None:
    usable = ApiKey.objects.filter(revoked_at=None, user__is_active=True)
    return usable.select_related("user").filter(sha256=hash_of(secret)).first()


def revoke(keys: QuerySet[ApiKey]) -> int:
    return keys.filter(revoked_at=None).update(revoked_at=timezone.now())
