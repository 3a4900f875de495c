import pytest

from quizsite.backups.saving import back_up
from regulations.ingest import ingest
from tests.support.banks import add_question
from tests.support.laws import SAMPLE


@pytest.fixture
def uploads(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "uploads"
    return settings.MEDIA_ROOT


@pytest.fixture
def draft(uploads, worker_db):
    """A small site: a law, its file, and this question."""
    return add_question(ingest(SAMPLE.read_bytes(), SAMPLE.name).edition)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "site.zip"


@pytest.fixture
def backup(draft, path):
    back_up(path)
    return path
