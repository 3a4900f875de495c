"""Times `backup` and `restore`, and takes their peak memory, on a bank and on one ten times it.

python -m tests.benchmarks.backups [SIZE]

With TEST_DATABASE_URL set, it also moves each bank into PostgreSQL and backs it up there.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.workspace import fill
from tests.support.site import Site, production_services

LARGE = 50_000


def timed(site, *arguments):
    """Seconds, seconds of CPU, and megabytes."""
    start = time.monotonic()
    process = site.start(*arguments)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, process.output()
    return time.monotonic() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def measure(size):
    with tempfile.TemporaryDirectory() as scratch:
        source, copy, production = (Site(Path(tempfile.mkdtemp(dir=scratch))) for _ in range(3))
        file = Path(scratch) / "site.zip"
        fill(source, size)
        found = {
            "backup, SQLite": timed(source, "backup", file),
            "restore, SQLite": timed(copy, "restore", file),
        }
        database = source.folder / "home" / "quizsite.db"
        print(copy.processes[0].output().strip())
        print(f"{file.stat().st_size / 1e6:.0f} MB of {database.stat().st_size / 1e6:.0f} MB")
        if os.environ.get("TEST_DATABASE_URL"):
            with production_services(production):
                found["restore, PostgreSQL"] = timed(production, "restore", file)
                found["backup, PostgreSQL"] = timed(production, "backup", "again.zip")
        return found


def main(size):
    small, large = measure(size // 10), measure(size)
    print(f"Time, CPU and memory at {size // 10:,} questions, at {size:,}, and their ratios")
    for name in large:
        both = ("{:6.1f} s {:6.1f} s {:4.0f} MB".format(*each[name]) for each in (small, large))
        ratios = (f"{b / a:5.2f}" for a, b in zip(small[name], large[name], strict=True))
        print(f"{name:<20}", *both, " ".join(ratios), sep=" | ")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else LARGE)
