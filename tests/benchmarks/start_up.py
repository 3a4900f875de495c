"""Times the start of some commands: python -m tests.benchmarks.start_up"""

import resource
import statistics
import sys
import tempfile
import time
from pathlib import Path

from tests.support.laws import SAMPLE
from tests.support.needs import AI_ACT, shared_regulation
from tests.support.site import Site

ROUNDS = 7


def children_cpu():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(site, arguments):
    wall, cpu = time.monotonic(), children_cpu()
    site.run(*arguments)
    return time.monotonic() - wall, children_cpu() - cpu


def measure():
    """The median wall and CPU seconds of each."""
    with tempfile.TemporaryDirectory() as folder:
        site, django = Site(Path(folder)), Site(Path(folder))
        django.command = [sys.executable, "-c", "import django.contrib.admin"]
        for each in (site, django):
            each.env.pop("PYTHONDONTWRITEBYTECODE", None)
        cases = {
            "Importing Django's admin, and no more": (django, []),
            "--help": (site, ["--help"]),
            "parse, the sample": (site, ["parse", SAMPLE]),
            "parse, the AI Act": (site, ["parse", shared_regulation(AI_ACT)]),
            "apikey list": (site, ["apikey", "list"]),
            "export, an empty bank": (site, ["export"]),
        }
        # The first round compiles and migrates.
        rounds = [[timed(*case) for case in cases.values()] for _ in range(ROUNDS + 1)][1:]
    medians = [
        [statistics.median(times) for times in zip(*runs, strict=True)]
        for runs in zip(*rounds, strict=True)
    ]
    return dict(zip(cases, medians, strict=True))


def main():
    medians = measure()
    _, baseline = next(iter(medians.values()))
    for name, (wall, cpu) in medians.items():
        print(f"{name:<40}{wall:.2f} s, {cpu:.2f} s of CPU, {cpu / baseline:.1f} times")


if __name__ == "__main__":
    main()
