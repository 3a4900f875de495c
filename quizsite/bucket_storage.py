"""Uploads in an S3-compatible bucket, with every failure as one line."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from boto3.exceptions import Boto3Error
from botocore import exceptions
from botocore.config import Config
from django.core.files import File
from storages.backends.s3 import S3Storage

from generation.environment import ConfigError
from regulations.refusals import StorageUnavailable

# Someone is waiting at a page, and boto3's defaults would keep them for five minutes.
_PATIENCE = Config(
    connect_timeout=3, read_timeout=15, retries={"mode": "standard", "total_max_attempts": 3}
)
_KEY = "check AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY"
_connecting = threading.Lock()


class BucketStorage(S3Storage):  # type: ignore[misc]
    _shared: Any = None

    def __init__(self, **options: Any) -> None:
        super().__init__(
            client_config=_PATIENCE,
            # Not the type that the sender named: the bucket must never serve an upload as a page.
            object_parameters={"ContentType": "application/octet-stream"},
            # A download that is larger goes to a temporary file.
            max_memory_size=1024 * 1024,
            **options,
        )

    def __str__(self) -> str:
        return f"the bucket s3://{self.bucket_name}/{self.location}".rstrip("/")

    @property
    def connection(self) -> Any:
        """One for the process. Each request has a new thread, and a client is slow to make."""
        with _connecting:
            if self._shared is None:
                try:
                    self._shared = super().connection
                except ValueError:
                    raise ConfigError("The bucket's endpoint or region is malformed.") from None
            return self._shared

    def _open(self, name: str, mode: str = "rb") -> Any:
        with self._in_one_line():
            # The second `open` downloads it, which would otherwise fail later, in a `read`.
            return super()._open(name, mode).open()

    def _save(self, name: str, content: "File[Any]") -> str:
        with self._in_one_line():
            return str(super()._save(name, content))

    def delete(self, name: str) -> None:
        with self._in_one_line():
            super().delete(name)

    def exists(self, name: str) -> bool:
        with self._in_one_line():
            return bool(super().exists(name))

    def listdir(self, name: str) -> Any:
        with self._in_one_line():
            return super().listdir(name)

    def size(self, name: str) -> int:
        with self._in_one_line():
            return int(super().size(name))

    def get_modified_time(self, name: str) -> datetime:
        with self._in_one_line():
            modified: datetime = super().get_modified_time(name)
            return modified

    @contextmanager
    def _in_one_line(self) -> Iterator[None]:
        try:
            yield
        except (exceptions.ClientError, exceptions.BotoCoreError, Boto3Error) as error:
            if _code(error) in ("404", "NoSuchKey"):
                raise FileNotFoundError(f"No such file in {self}") from None
            raise StorageUnavailable(f"Cannot use {self} for uploads: {_cause(error)}.") from None


def _code(error: Exception) -> str:
    is_a_reply = isinstance(error, exceptions.ClientError)
    return str(error.response.get("Error", {}).get("Code", "")) if is_a_reply else ""  # type: ignore[attr-defined]


def _cause(error: Exception) -> str:
    """In our words, since the server's may quote the key."""
    code = _code(error)
    if isinstance(error, exceptions.NoCredentialsError | exceptions.PartialCredentialsError):
        return f"there is no key; {_KEY}"
    if isinstance(error, exceptions.SSLError):
        return "its server's certificate is not trusted; AWS_CA_BUNDLE names one that is"
    if isinstance(error, exceptions.ConnectionError | exceptions.HTTPClientError):
        return "its server does not answer"
    if code == "NoSuchBucket":
        return "there is no such bucket"
    if code in ("403", "AccessDenied", "InvalidAccessKeyId", "SignatureDoesNotMatch"):
        return f"access is denied; {_KEY}, and the key's rights"
    return f"its server answered {code}" if code else type(error).__name__
