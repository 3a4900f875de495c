import pytest

from tests.support.amending import CODE, ask, stored
from tests.support.listing import CHAPTERS


@pytest.fixture
def law(db):
    return stored(CODE, chapters=CHAPTERS)


@pytest.fixture
def three(law):
    """Pending questions: two in chapter I, and one in chapter II."""
    return [
        ask(law, "Article 1", "This Code does not apply to naval bases"),
        ask(law, "Article 3", "within 72 hours"),
        ask(law, "Article 6", "green light"),
    ]
