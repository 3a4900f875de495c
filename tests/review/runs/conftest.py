import pytest
from django.test import Client

from quizsite.accounts import keys
from quizsite.accounts.models import ApiKey


@pytest.fixture
def editors_client(client, editor):
    client.force_login(editor)
    return client


@pytest.fixture
def api(editor):
    return Client(headers={"X-API-Key": keys.issue(ApiKey(user=editor, scope="write"))})
