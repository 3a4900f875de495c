"""Starts the command, and any worker that it starts, as a fork of `tests.support.fork_server`."""

import atexit
import contextlib
import functools
import os
import signal
import socket
import subprocess
import sys
import tempfile
from multiprocessing.connection import Pipe
from pathlib import Path

_CHECKOUT = str(Path(__file__).resolve().parents[2])
# Python or a library reads these as it starts, which is before the fork.
_READ_EARLY = ("PYTHON", "LANG", "LC_", "TZ", "OPENAI_LOG")


def _early_settings(env):
    settings = {name: value for name, value in env.items() if name.startswith(_READ_EARLY)}
    if settings.get("PYTHONPATH") == _CHECKOUT:
        del settings["PYTHONPATH"]
    return {name: value for name, value in settings.items() if value}


_OWN_ENVIRONMENT = dict(os.environ)


def suits(env):
    return _early_settings(env) == _early_settings(_OWN_ENVIRONMENT)


@functools.cache
def _server():
    ours, theirs = socket.socketpair()
    with theirs:
        process = subprocess.Popen(
            [sys.executable, "-m", "tests.support.fork_server"],
            cwd=_CHECKOUT,
            env=_OWN_ENVIRONMENT,
            stdin=theirs,
            stdout=subprocess.DEVNULL,
        )
    atexit.register(process.wait)
    atexit.register(ours.shutdown, socket.SHUT_RDWR)
    return ours


class Fork:
    """As `subprocess.Popen` of `python -m quizsite …`, as far as the site and the tests use it."""

    def __init__(
        self,
        args,
        *,
        env=None,
        cwd=None,
        stdin=subprocess.DEVNULL,
        stdout=sys.__stdout__,
        stderr=sys.__stderr__,
        start_new_session=False,
        server=None,
    ):
        self.args, self.stdin, self.returncode, self._is_stopped = args, None, None, False
        server = server or _server()
        self._news, theirs = Pipe()
        with theirs, contextlib.ExitStack() as stack:
            if stdin == subprocess.PIPE:
                reading, writing = os.pipe()
                stdin, self.stdin = (
                    stack.enter_context(os.fdopen(reading)),
                    os.fdopen(writing, "wb"),
                )
            nothing = stack.enter_context(Path(os.devnull).open("r+"))
            streams = [nothing if s == subprocess.DEVNULL else s for s in (stdin, stdout, stderr)]
            socket.send_fds(server, [b"!"], [each.fileno() for each in (theirs, server, *streams)])
        words = args[args.index("quizsite") + 1 :]
        self._news.send((words, env or dict(os.environ), cwd or Path.cwd(), start_new_session))
        self.pid = self._news.recv()

    def _listen(self, seconds):
        if self.returncode is None and self._news.poll(seconds):
            status = self._news.recv()
            self._is_stopped = os.WIFSTOPPED(status)
            if not self._is_stopped:
                self.returncode = os.waitstatus_to_exitcode(status)
                self._news.close()
            return True
        return False

    def poll(self):
        self._listen(0)
        return self.returncode

    def wait(self, timeout=None):
        while self.returncode is None:
            if not self._listen(timeout):
                raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def freeze(self):
        """Returns once SIGSTOP has taken effect."""
        self.send_signal(signal.SIGSTOP)
        self._listen(None)
        assert self._is_stopped

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def run(args, *, env, cwd, timeout):
    """As `subprocess.run`, with the output captured as text."""
    with tempfile.TemporaryDirectory() as folder:
        outputs = [Path(folder, "stdout"), Path(folder, "stderr")]
        with outputs[0].open("w") as stdout, outputs[1].open("w") as stderr:
            process = Fork(args, env=env, cwd=cwd, stdout=stdout, stderr=stderr)
        try:
            process.wait(timeout)
        finally:
            process.kill()
        texts = [path.read_text() for path in outputs]
    return subprocess.CompletedProcess(args, process.returncode, *texts)
