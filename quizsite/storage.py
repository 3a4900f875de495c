"""Chooses where uploads are kept: a folder, or a bucket that speaks S3."""

import re
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from generation import environment
from generation.environment import ConfigError

_FOLDER = "quizsite.folder_storage.FolderStorage"
_BUCKET = "quizsite.bucket_storage.BucketStorage"
_BUCKET_URL = re.compile(r"s3://([\w.-]{3,255})(/[^?#]*)?", re.ASCII)
# No message quotes the value, since it may have been given a password.
_FORMS = "QUIZSITE_STORAGE_URL must look like file:///FOLDER or s3://BUCKET/PREFIX"


def storage_settings() -> dict[str, Any]:
    return {
        "default": _chosen(environment.text("QUIZSITE_STORAGE_URL")),
        "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
    }


def _chosen(url: str) -> dict[str, Any]:
    if not url:
        return {"BACKEND": _FOLDER}
    if url.startswith("s3://"):
        return {"BACKEND": _BUCKET, "OPTIONS": _bucket_options(url)}
    folder = unquote(url.removeprefix("file://")) if url.startswith("file:///") else url
    # A relative one would be another folder for each process.
    if not Path(folder).is_absolute():
        raise ConfigError(f"{_FORMS}.")
    return {"BACKEND": _FOLDER, "OPTIONS": {"location": folder}}


def _bucket_options(url: str) -> dict[str, Any]:
    """Credentials are left to boto3, so that they are in no setting."""
    found = _BUCKET_URL.fullmatch(url)
    if not found:
        raise ConfigError(
            f"{_FORMS}. A key goes in AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, "
            "and a server's address in AWS_ENDPOINT_URL."
        )
    folders = [part for part in unquote(found[2] or "").split("/") if part]
    if {".", ".."} & set(folders):
        raise ConfigError("The prefix in QUIZSITE_STORAGE_URL cannot have . or .. in it.")
    if not (find_spec("storages") and find_spec("boto3")):
        raise ConfigError(
            "QUIZSITE_STORAGE_URL names a bucket, which needs django-storages: "
            "install Quizsite with its s3 extra, as in pip install '.[s3]'."
        )
    return {
        "bucket_name": found[1],
        "location": "/".join(folders),
        "endpoint_url": _endpoint(),
        "region_name": environment.text("AWS_REGION") or None,
    }


def _endpoint() -> str | None:
    for name in ("AWS_S3_ENDPOINT_URL", "AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL"):
        if address := environment.text(name):
            if not _is_a_server(address):
                raise ConfigError(f"{name} must look like https://HOST or https://HOST:PORT.")
            return address
    return None


def _is_a_server(address: str) -> bool:
    try:
        parts = urlsplit(address)
        has_host = bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    return has_host and parts.scheme in ("http", "https") and "@" not in parts.netloc
