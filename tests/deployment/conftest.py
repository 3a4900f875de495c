from uuid import uuid4

import pytest

from quizsite.storage import storage_settings
from tests.deployment.storages import point_boto3_at, s3_server


@pytest.fixture(scope="session")
def s3_port():
    with s3_server() as port:
        yield port


@pytest.fixture
def choose(settings, monkeypatch):
    """Sets QUIZSITE_STORAGE_URL, as if the process had started with it."""

    def choose(url, port=None, **variables):
        if port:
            point_boto3_at(port, monkeypatch)
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        monkeypatch.setenv("QUIZSITE_STORAGE_URL", url)
        settings.STORAGES = storage_settings()

    return choose


@pytest.fixture
def pathless(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "unused"
    double = {"BACKEND": "tests.deployment.storages.PathlessStorage"}
    settings.STORAGES = settings.STORAGES | {"default": double}


@pytest.fixture(params=["folder", "pathless", "bucket"])
def any_storage(request, choose, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "unused"
    if request.param == "folder":
        choose((tmp_path / "kept files").as_uri())
    elif request.param == "bucket":
        choose(f"s3://uploads/{uuid4().hex}/site", request.getfixturevalue("s3_port"))
    else:
        request.getfixturevalue("pathless")
    yield
    assert not settings.MEDIA_ROOT.exists()
