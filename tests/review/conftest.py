import pytest

from quizsite.accounts import roles
from tests.support.amending import CODE, stored


@pytest.fixture
def rita(db):
    return roles.create_user("rita", "reviewer")


@pytest.fixture
def ravi(db):
    return roles.create_user("ravi", "reviewer")


@pytest.fixture
def eddie(db):
    return roles.create_user("eddie", "editor")


@pytest.fixture
def first(db):
    return stored(CODE, "first.json")
