import pytest
from django.contrib.auth.models import User

from quizsite.accounts import roles
from review import approvals
from tests.support.amending import ask


@pytest.fixture
def rosa(db):
    return roles.create_user("rosa", "reviewer")


@pytest.fixture
def root(db):
    return User.objects.create_superuser("root")


@pytest.fixture
def pending(first):
    return ask(first, "Article 3", "to the authority within 72 hours")


@pytest.fixture
def two_approvals(first, eddie):
    approvals.require(first.regulation, 2, eddie)
