import hashlib


def hash_of(secret: str) -> str:
    # The secret is long and random, so a slow password hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
