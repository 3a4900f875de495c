import pytest

from generation.limits import attempts


@pytest.fixture
def waits(monkeypatch):
    """The pauses between attempts, which are noted and not made."""
    asked = []
    monkeypatch.setattr(attempts, "pause", lambda seconds, check: asked.append(seconds))
    return asked
