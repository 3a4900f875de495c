"""QUIZSITE_STORAGE_URL, and what each kind of storage says when it cannot be used."""

import io
import socket
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile

from generation.environment import ConfigError
from quizsite import storage
from regulations import stored_files
from regulations.refusals import StorageUnavailable
from tests.deployment.storages import KEY, SECRET


@contextmanager
def answering(status, code):
    """A server that gives every request one of S3's errors, which quote the key."""
    body = f"<Error><Code>{code}</Code><Message>{KEY}</Message></Error>".encode()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(status)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


@pytest.fixture
def dead_port(monkeypatch):
    """Ours, and nothing listens on it."""
    monkeypatch.setattr("botocore.retries.standard.ExponentialBackoff.delay_amount", lambda *_: 0)
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.mark.parametrize(
    "url",
    ["uploads", "file://uploads", "gs://b", "s3://", f"s3://k:{SECRET}@bucket", "s3://bucket/../x"],
)
def test_a_bad_address_is_refused_without_being_quoted(choose, url):
    with pytest.raises(ConfigError, match="QUIZSITE_STORAGE_URL") as refusal:
        choose(url)
    assert SECRET not in str(refusal.value)


@pytest.mark.parametrize("endpoint", ["127.0.0.1:9000", "http://127.0.0.1:port"])
def test_a_bad_endpoint_is_named(choose, endpoint):
    with pytest.raises(ConfigError, match="AWS_ENDPOINT_URL must look like"):
        choose("s3://uploads", AWS_ENDPOINT_URL=endpoint)


def test_a_bucket_without_the_extra_says_what_to_install(choose, monkeypatch):
    monkeypatch.setattr(storage, "find_spec", lambda name: None)
    with pytest.raises(ConfigError, match=r"pip install '\.\[s3\]'"):
        choose("s3://uploads")


def test_files_that_are_in_the_home_folder_are_found_by_default(choose, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    (tmp_path / "editions").mkdir()
    (tmp_path / "editions" / "abc").write_bytes(b"law")
    choose("")

    assert stored_files.read("editions/abc") == b"law"


def test_a_working_storage_passes_its_check_and_keeps_nothing_of_it(any_storage):
    assert stored_files.try_out() == str(default_storage)
    assert stored_files.names_in("checks") == []
    for ask in (stored_files.read, default_storage.get_modified_time):
        with pytest.raises(FileNotFoundError):
            ask("checks/absent")


def test_a_write_that_fails_half_way_leaves_the_folder_as_it_was(choose, tmp_path):
    class FullDisk(io.BytesIO):
        def read(self, size):
            if self.tell():
                raise OSError(28, "No space left on device")
            return super().read(1)

    choose(str(tmp_path))
    stored_files.put("editions/abc", b"whole")
    with pytest.raises(StorageUnavailable, match=f"{tmp_path} for uploads: No space left"):
        stored_files.put("editions/abc", File(FullDisk(b"other")))

    assert [path.read_bytes() for path in (tmp_path / "editions").iterdir()] == [b"whole"]


@pytest.mark.parametrize(
    "use",
    [
        stored_files.read,
        stored_files.size_of,
        stored_files.names_in,
        lambda name: stored_files.put(name, b"law"),
        lambda name: default_storage.delete(name),
        lambda name: default_storage.exists(name),
        lambda name: default_storage.get_modified_time(name),
    ],
)
def test_a_bucket_that_is_away_is_never_taken_for_a_missing_file(choose, dead_port, use):
    choose("s3://uploads/site/", dead_port)
    with pytest.raises(StorageUnavailable, match=r"s3://uploads/site for uploads: .* not answer"):
        use("editions/abc")


@pytest.mark.parametrize(
    ("status", "code", "cause"),
    [(403, "InvalidAccessKeyId", "access is denied"), (404, "NoSuchBucket", "no such bucket")],
)
def test_a_buckets_refusal_is_explained_without_the_key(choose, status, code, cause):
    with answering(status, code) as port:
        choose("s3://uploads", port)
        with pytest.raises(StorageUnavailable, match=cause) as refusal:
            stored_files.names_in("exports")
    assert KEY not in str(refusal.value)


def test_a_bucket_holds_a_large_page_as_mere_bytes_under_the_prefix(choose, s3_port):
    # Large enough to be sent in parts.
    page = b"<p>law</p>" * 1_000_000
    choose("s3://uploads/site", s3_port)
    stored_files.put("editions/abc", SimpleUploadedFile("law.html", page, "text/html"))

    kept = default_storage.bucket.Object("site/editions/abc")
    assert kept.content_type == "application/octet-stream"
    assert stored_files.read("editions/abc") == page
