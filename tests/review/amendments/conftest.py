import pytest

from tests.support.amending import ask


@pytest.fixture
def deadline(first, rita):
    """An accepted question on Article 3(1)."""
    return ask(first, "Article 3", "to the authority within 72 hours", accepted_by=rita)
