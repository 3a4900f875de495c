from generation.limits import limiter
from generation.runs import stored_limiter


def fresh_limiters(monkeypatch):
    """So that one test's 429s and dead models are not held against the next."""
    monkeypatch.setattr(limiter, "in_memory", limiter.Limiter())
    monkeypatch.setattr(stored_limiter, "shared", limiter.Limiter(stored_limiter.StoredLedgers()))
