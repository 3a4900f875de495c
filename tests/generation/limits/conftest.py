import pytest

from generation.limits import attempts
from tests.modelserver.limiters import fresh_limiters


@pytest.fixture(autouse=True)
def _fresh_limiters(monkeypatch):
    fresh_limiters(monkeypatch)


@pytest.fixture
def waits(monkeypatch):
    """The pauses between attempts, which are noted and not made."""
    asked = []
    monkeypatch.setattr(attempts, "pause", lambda seconds, check: asked.append(seconds))
    return asked
