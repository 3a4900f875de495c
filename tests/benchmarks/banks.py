"""Times the pages of a named bank that holds a whole large site, with 2,000 questions moved.

python -m tests.benchmarks.banks [SIZE]

With TEST_DATABASE_URL set, it runs on PostgreSQL.
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.workspace import LARGE, LOADS, fill
from tests.support.site import Site, production_services

OBJECTIVES, MOVED = 20, 2000
PAGES = [
    "",
    "banks/",
    "banks/all/",
    "banks/all/objectives/",
    "banks/all/objectives/new/",
    "banks/all/questions/",
    "banks/all/questions/?objective=outside",
    "coverage/?bank=all",
    "charts/?bank=all",
]


def add_bank():
    from generation.models import QuestionDraft
    from regulations.models import Regulation
    from review.banks import editing

    laws, questions = Regulation.objects.all(), QuestionDraft.objects.order_by("pk")
    bank = editing.create_bank("All", "everybody", laws, ["en", "fr"], 10_000, user=None)
    asked = sorted(set(questions.values_list("provision", flat=True)))
    shares = (dict.fromkeys(asked[start::OBJECTIVES], "") for start in range(OBJECTIVES))
    plans = [editing.Plan(f"Topic {n}", 2000, share) for n, share in enumerate(shares, 1)]
    editing.place_all(bank, questions[:MOVED], editing.set_objectives(bank, plans)[0])


def time_pages():
    """In this process, so that processor time can be told from waiting."""
    from django.contrib.auth.models import User
    from django.test import Client

    client = Client(headers={"host": "localhost"})
    client.force_login(User.objects.get(username="eddie"))
    for path in PAGES:
        times = []
        for _ in range(1 + LOADS):
            clock, processor = time.perf_counter(), time.process_time()
            assert client.get(f"/admin/{path}").status_code == 200
            times.append((time.perf_counter() - clock, time.process_time() - processor))
        clock, processor = (1000 * statistics.median(each) for each in zip(*times, strict=True))
        print(f"/admin/{path:<44}{clock:5.0f} ms, {processor:.0f} ms of this process's CPU")


def main(size):
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder))
        try:
            with production_services(site):
                fill(site, size)
                code = "from tests.benchmarks.banks import *; add_bank(); time_pages()"
                timing = site.start("shell", "-v0", "-c", code)
                timing.wait()
                print(timing.output())
        finally:
            site.stop()


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else LARGE)
