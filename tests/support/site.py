"""A whole installation, driven through the real `quizsite` command."""

import contextlib
import fcntl
import functools
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
import uuid
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import redis

from tests.support import warm_start
from tests.support.needs import missing

PATIENCE_SECONDS = 180
_COMMAND = (sys.executable, "-m", "quizsite")


def wait_for(condition, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return result


class Site:
    def __init__(self, folder, *, warm=False):
        """`warm` lets its processes skip the libraries' imports."""
        self.folder = folder
        self.warm = warm
        self.command = list(_COMMAND)
        self.env = {name: value for name, value in os.environ.items() if value}
        self.env.pop("DJANGO_SETTINGS_MODULE", None)
        self.env.pop("DATABASE_URL", None)
        self.env["QUIZSITE_HOME"] = str(folder / "home")
        self.processes = []

    @property
    def _can_fork(self):
        return self.warm and tuple(self.command) == _COMMAND and warm_start.suits(self.env)

    def run(self, *arguments, status=0):
        words = [*self.command, *map(str, arguments)]
        options = {"env": self.env, "cwd": self.folder, "timeout": PATIENCE_SECONDS}
        if self._can_fork:
            done = warm_start.run(words, **options)
        else:
            done = subprocess.run(words, capture_output=True, text=True, **options)
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    def json(self, *arguments, status=0):
        return json.loads(self.run(*arguments, status=status).stdout)

    def start(self, *arguments):
        """In the background. `process.output()` gives what it has printed so far."""
        path = self.folder / f"{len(self.processes)}.log"
        with path.open("w") as log:
            process = (warm_start.Fork if self._can_fork else subprocess.Popen)(
                [*self.command, *map(str, arguments)],
                env=self.env,
                cwd=self.folder,
                stdout=log,
                stderr=log,
            )
        process.output = path.read_text
        self.processes.append(process)
        return process

    def serve(self, *arguments):
        """Starts `serve` or `demo` on a free port, and returns the process with its `url`."""
        process = self.start(*arguments, "--port", 0)

        def announced():
            assert process.poll() is None, process.output()
            return re.search(r"(http://127\.0\.0\.1:\d+)/admin/.*Ctrl-C", process.output(), re.S)

        process.url = wait_for(announced, "the server's address")[1]
        return process

    def stop(self):
        for process in self.processes:
            process.kill()
            process.wait()


def fetch(url, key=None, body=None):
    """The status and the body, which is parsed if it is JSON."""
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    request = urllib.request.Request(url, body and json.dumps(body).encode(), headers)
    try:
        response = urllib.request.urlopen(request, timeout=PATIENCE_SECONDS)
    except urllib.error.HTTPError as error:
        response = error
    with response:
        is_json = response.headers.get_content_type() == "application/json"
        return response.status, json.load(response) if is_json else response.read()


@functools.cache
def _own_redis_database():
    """Locked until this process ends, so that tests side by side take no messages of another's."""

    def claim():
        for number in range(8, 16):
            path = Path(tempfile.gettempdir(), f"quizsite-tests-redis-{number}.lock")
            descriptor = os.open(path, os.O_RDONLY | os.O_CREAT, 0o644)
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                os.close(descriptor)
            else:
                return number
        return None

    return wait_for(claim, "a free Redis database")


@contextlib.contextmanager
def production_services(site, copy_of=None):
    """Puts the site on a database of its own and on Redis, if the tests were given them."""
    server = os.environ.get("TEST_DATABASE_URL")
    if broker := os.environ.get("TEST_BROKER_URL"):
        number = _own_redis_database()
        site.env["CELERY_BROKER_URL"] = url = urlsplit(broker)._replace(path=f"/{number}").geturl()
        try:
            with redis.Redis.from_url(url) as client:
                client.delete("quizsite")
        except redis.ConnectionError:
            missing("needs Redis at TEST_BROKER_URL")
    if not server:
        if copy_of:
            shutil.copytree(copy_of.env["QUIZSITE_HOME"], site.env["QUIZSITE_HOME"])
        yield
        return
    name = f"test_quizsite_{uuid.uuid4().hex}"
    try:
        connection = psycopg.connect(server, autocommit=True)
    except psycopg.OperationalError:
        missing("needs PostgreSQL at TEST_DATABASE_URL")
    with connection:
        template = urlsplit(copy_of.env["DATABASE_URL"]).path[1:] if copy_of else "DEFAULT"
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        try:
            site.env["DATABASE_URL"] = urlsplit(server)._replace(path=f"/{name}").geturl()
            if not copy_of:
                site.run("migrate")
            yield
        finally:
            site.stop()
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")
