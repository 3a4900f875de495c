"""Runs the services of compose.yaml as plain processes, with the image's settings.

Only what a container would give them is changed: host names, ports and folders.
"""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

from tests.deployment import container_files
from tests.deployment.storages import free_port
from tests.support.needs import missing
from tests.support.site import PATIENCE_SECONDS, wait_for


class Stack:
    def __init__(self, folder, database_url, env_file):
        self.folder, self.env_file = folder, env_file
        self.image, self.services = container_files.image(), container_files.services(env_file)
        self.redis_port, self.processes = free_port(), {}
        self.ports = {}
        redis = shutil.which("redis-server") or missing("needs redis-server on PATH")
        path = [Path(sys.executable).parent, Path(redis).parent, *os.defpath.split(":")]
        self.changes = {
            "postgresql://quizsite@postgres:5432/quizsite": database_url,
            "@redis:6379": f"@127.0.0.1:{self.redis_port}",
            "/opt/quizsite/bin:$PATH": ":".join(map(str, path)),
        }

    def start(self, name):
        """A name is a service's, or that and a number, as in `web-2`."""
        extra = ["--bind", "127.0.0.1", "--port", str(self.redis_port)] * (name == "redis")
        command = [*self._command(name, self._service(name)["command"]), *extra]
        with (self.folder / f"{name}.log").open("w") as log:
            process = subprocess.Popen(command, stdout=log, stderr=log, **self._container(name))
        self.processes[name] = process
        return process

    def run(self, *arguments, name="web"):
        """As `docker compose run`."""
        done = self._run(name, self._command(name, arguments))
        assert done.returncode == 0, done.stderr
        return done.stdout

    def is_healthy(self, name):
        own = self._service(name).get("healthcheck")
        command = own["test"][1:] if own else self.image["healthcheck"]
        return self._run(name, self._local(name, command)).returncode == 0

    def wait_until_healthy(self, name):
        def is_healthy():
            assert self.processes[name].poll() is None, self.log(name)
            # A check starts a process, so it waits for the service's first words.
            return self.log(name) and self.is_healthy(name)

        wait_for(is_healthy, f"{name} to be healthy")

    def ask_to_stop(self, name):
        self.processes[name].send_signal(signal.Signals[self.image["signal"]])

    def exit_status(self, name):
        return self.processes[name].wait(PATIENCE_SECONDS)

    def log(self, name):
        return (self.folder / f"{name}.log").read_text()

    def url(self, name):
        return f"http://127.0.0.1:{self._port(name)}"

    def kill(self):
        for process in self.processes.values():
            process.kill()
            process.wait()

    def _service(self, name):
        return self.services[name.partition("-")[0]]

    def _port(self, name):
        return self.ports.setdefault(name, free_port())

    def _command(self, name, arguments):
        entrypoint = self.image["entrypoint"] if "build" in self._service(name) else []
        return self._local(name, [*entrypoint, *arguments])

    def _local(self, name, command):
        own = {"6379": str(self.redis_port), "0.0.0.0": "127.0.0.1"}
        return [own.get(word, word.replace("8000", str(self._port(name)))) for word in command]

    def _container(self, name):
        """Each has folders of its own, so they share even less than they would in Compose."""
        service = self._service(name)
        folders = {volume: self.folder / name / volume[1:] for volume in ("/data", "/cache")}
        for folder in folders.values():
            folder.mkdir(parents=True, exist_ok=True)
        from_file = self.env_file if "env_file" in service else {}
        environment = self.image["environment"] | from_file | service["environment"]
        for variable, value in environment.items():
            for old, new in self.changes.items():
                value = value.replace(old, new)
            environment[variable] = str(folders.get(value, value))
        return {"env": environment, "cwd": folders[self.image["folder"]]}

    def _run(self, name, command):
        return subprocess.run(
            command,
            capture_output=True,
            text=True,
            timeout=PATIENCE_SECONDS,
            **self._container(name),
        )
