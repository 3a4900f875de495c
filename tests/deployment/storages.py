"""Storages with no paths: one in memory, and a real S3 server on loopback."""

import contextlib
import os
import shutil
import socket
import subprocess

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import Storage
from django.utils import timezone

from regulations.refusals import StorageUnavailable
from tests.support.site import wait_for

KEY, SECRET = "dummy-key", "dummy-secret"
AWAY = "Cannot use the test's storage for uploads: it is away."


class PathlessStorage(Storage):
    """Only what every storage has. It has no folders, and overwrites nothing."""

    def __init__(self):
        self._files, self.is_away = {}, False

    @property
    def files(self):
        if self.is_away:
            raise StorageUnavailable(AWAY)
        return self._files

    def _entry(self, name):
        if name not in self.files:
            raise FileNotFoundError(name)
        return self.files[name]

    def _open(self, name, mode):
        return ContentFile(self._entry(name)[0])

    def _save(self, name, content):
        self.files[name] = b"".join(content.chunks()), timezone.now()
        return name

    def delete(self, name):
        self.files.pop(name, None)

    def exists(self, name):
        return name in self.files

    def listdir(self, path):
        parts = (name.rpartition("/") for name in self.files)
        return [], [name for folder, _, name in parts if folder == path]

    def size(self, name):
        return len(self._entry(name)[0])

    def get_modified_time(self, name):
        return self._entry(name)[1]


def aws_environment(port):
    """All is given, so that boto3 looks nowhere else."""
    return {
        "AWS_ENDPOINT_URL": f"http://127.0.0.1:{port}",
        "AWS_ACCESS_KEY_ID": KEY,
        "AWS_SECRET_ACCESS_KEY": SECRET,
        "AWS_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": os.devnull,
        "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
        "NO_PROXY": "127.0.0.1",
    }


def point_boto3_at(port, monkeypatch):
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        monkeypatch.delenv(name)
    for name, value in aws_environment(port).items():
        monkeypatch.setenv(name, value)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@contextlib.contextmanager
def s3_server():
    """Yields its port. It has the bucket `uploads`."""
    program = shutil.which(os.environ.get("TEST_MOTO_SERVER", ""))
    if not program:
        pytest.skip("opt-in: set TEST_MOTO_SERVER to the program moto_server")
    import boto3

    port, quiet = free_port(), subprocess.DEVNULL
    environment = aws_environment(port)
    command = [program, "--host", "127.0.0.1", "--port", str(port)]
    process = subprocess.Popen(command, env=environment, stdout=quiet, stderr=quiet)

    def listens():
        assert process.poll() is None, "moto_server did not start"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        wait_for(listens, "the S3 server")
        with pytest.MonkeyPatch.context() as patch:
            point_boto3_at(port, patch)
            boto3.Session().client("s3").create_bucket(Bucket="uploads")
        yield port
    finally:
        process.kill()
        process.wait()
