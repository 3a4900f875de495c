import pytest

from tests.support.amending import ask
from tests.support.goals import a_bank
from tests.support.releasing import a_release

OBJECTIVES = {"Reporting": (["Article 3"], 1), "In port": (["Article 5", "Article 6"], 2)}


@pytest.fixture
def bank(first):
    return a_bank(first, OBJECTIVES)


@pytest.fixture
def light(first, rita):
    return ask(first, "Article 6", "shall show a green light", accepted_by=rita)


@pytest.fixture
def deadline(first, rita, light):
    return ask(first, "Article 3", "to the authority within 72 hours", accepted_by=rita)


@pytest.fixture
def fee(first, rita, deadline):
    return ask(first, "Article 5", "shall pay the fee before it leaves", accepted_by=rita)


@pytest.fixture
def march(bank, fee, eddie):
    """Of `light`, `deadline` and `fee`, with nothing short."""
    return a_release(bank, eddie)
