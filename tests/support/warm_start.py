"""Runs the command in a fork of a process that has imported the libraries, but no settings."""

import atexit
import multiprocessing
import os
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path

# None of these reads the environment or Django's settings as it is imported.
_LIBRARIES = [
    "celery.app.base",
    "django.contrib.admin",
    "django.core.management",
    "django.db.migrations.executor",
    "django.test",
    "httpx2",
    "psycopg",
    "pydantic.main",
    "pydantic.networks",
    "pytest",  # multiprocessing imports the main script again in each fork
    "regulations.comparison.reach",
    "regulations.parsing",
    "rich.progress",
    __name__,
]
_READ_AS_PYTHON_STARTS = ("PYTHON", "LANG", "LC_", "TZ")


def _interpreter_settings(env):
    return {k: v for k, v in env.items() if v and k.startswith(_READ_AS_PYTHON_STARTS)}


_OWN_SETTINGS = _interpreter_settings(os.environ)


def suits(env):
    return _interpreter_settings(env) == _OWN_SETTINGS


def run(arguments, *, env, cwd, timeout):
    """As `subprocess.run` of `python -m quizsite`, with the output captured as text."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(_LIBRARIES)
    with tempfile.TemporaryDirectory() as folder:
        outputs = [Path(folder, "stdout"), Path(folder, "stderr")]
        process = context.Process(target=_command, args=(arguments, env, cwd, outputs))
        process.start()
        try:
            process.join(timeout)
            if process.is_alive():
                raise subprocess.TimeoutExpired(arguments, timeout)
        finally:
            process.kill()
        texts = [path.read_text() for path in outputs]
    return subprocess.CompletedProcess(arguments, process.exitcode, *texts)


def _command(arguments, env, cwd, outputs):
    for descriptor, path in enumerate(outputs, start=1):
        with path.open("w") as file:
            os.dup2(file.fileno(), descriptor)
    from django.conf import settings

    assert not settings.configured, "a library in _LIBRARIES has read the settings"
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    sys.argv[1:] = arguments
    try:
        runpy.run_module("quizsite", run_name="__main__")
    finally:
        # multiprocessing would skip them.
        atexit._run_exitfuncs()
