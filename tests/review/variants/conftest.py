import pytest

from tests.review.variants.support import GERMAN, in_german
from tests.support.amending import ask
from tests.support.variants import a_variant


@pytest.fixture
def original(first, rita):
    return ask(first, "Article 3", "to the authority within 72 hours", accepted_by=rita)


@pytest.fixture
def german(first):
    return in_german(GERMAN)


@pytest.fixture
def pending(original, german):
    return a_variant(original, "de", german)


@pytest.fixture
def variant(original, german, ravi):
    return a_variant(original, "de", german, accepted=ravi)
