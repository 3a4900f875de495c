"""What SQLite and PostgreSQL each do in their own way."""

from django.db import connection

from quizsite.backups.engines.base import Engine
from quizsite.backups.engines.postgresql import PostgreSQL
from quizsite.backups.engines.sqlite import SQLite


def current_engine() -> Engine:
    return PostgreSQL() if connection.vendor == "postgresql" else SQLite()
