"""Times the commands that should start at once."""

import statistics
import tempfile
import time
from pathlib import Path

from tests.support.laws import SAMPLE
from tests.support.site import Site

TRIES = 5


def seconds():
    """The median for each, from the process's start to its end."""
    commands = {"--help": ["--help"], "parse, on the bundled sample": ["parse", SAMPLE]}
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder))
        site.env.pop("PYTHONDONTWRITEBYTECODE", None)
        return {
            name: statistics.median(_time(site, arguments) for _ in range(TRIES))
            for name, arguments in commands.items()
        }


def _time(site, arguments):
    started = time.perf_counter()
    site.run(*arguments)
    return time.perf_counter() - started
