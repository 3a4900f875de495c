"""A Redis server of a test's own, which it may empty, stop and start again."""

import contextlib
import shutil
import socket
import subprocess

import redis

from tests.support.needs import missing
from tests.support.site import wait_for


class PrivateRedis:
    def __init__(self):
        self._program = shutil.which("redis-server") or missing("needs redis-server on PATH")
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._port = free.getsockname()[1]
        self.url = f"redis://127.0.0.1:{self._port}/0"
        self._process = None

    def client(self):
        return redis.Redis.from_url(self.url)

    def start(self):
        """It keeps nothing on disk, so it starts empty."""
        options = ["--bind", "127.0.0.1", "--port", str(self._port), "--save", ""]
        self._process = subprocess.Popen([self._program, *options], stdout=subprocess.DEVNULL)
        wait_for(self._answers, "Redis to start")

    def stop(self):
        self._process.kill()
        self._process.wait()

    def _answers(self):
        assert self._process.poll() is None, "Redis did not start"
        with contextlib.suppress(redis.ConnectionError), self.client() as client:
            return client.ping()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()
