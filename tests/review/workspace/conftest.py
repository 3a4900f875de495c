import pytest

from review import approvals
from tests.support.amending import ask


@pytest.fixture
def pending(first):
    return ask(first, "Article 3", "to the authority within 72 hours")


@pytest.fixture
def two_approvals(first, eddie):
    approvals.require(first.regulation, 2, eddie)
