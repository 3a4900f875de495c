"""Measures what the sizing in docs/operations.md rests on.

TEST_DATABASE_URL=... python -m tests.benchmarks.sizing [SIZE]

It needs Linux, and a superuser of a PostgreSQL on this machine. A million questions, which is the
default, need 20 GB of disk while it runs.
"""

import os
import random
import statistics
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
import psycopg

from tests.benchmarks.delivery import megabytes
from tests.modelserver import ModelServer
from tests.support import needs
from tests.support.site import Site, production_services

LARGE, BASE = 1_000_000, 10_000
LOADS = 2
# A page that takes longer is loaded only once more.
SLOW_SECONDS = 1.5
INDEXED = 10_000
# As in compose.yaml. With no parallel workers, a connection's CPU time is all of its queries'.
SETTINGS = {"work_mem": "32MB", "random_page_cost": 1.1, "jit": "off"}
SETTINGS |= {"max_parallel_workers_per_gather": 0}
LIST = "/admin/generation/questiondraft/"
PAGES = [
    "/api/v1/questions",
    "/api/v1/questions?regulation={slug}",
    "/api/v1/questions?type=essay&difficulty=hard",
    "/api/v1/questions/{question}",
    "/api/v1/changes",
    "/api/v1/changes?regulation={slug}",
    "/api/v1/runs",
    "/api/v1/regulations",
    "/api/v1/export?format=jsonl&regulation={slug}",
    "/admin/",
    "/admin/inbox/?regulation={slug}",
    "/admin/inbox/",
    LIST + "?regulation={slug}",
    LIST + "?regulation={slug}&q=system+risk",
    LIST,
    LIST + "?q=system+risk",
    "/admin/coverage/?regulation={slug}",
    "/admin/quality/?regulation={slug}",
    "/admin/quality/",
    "/admin/charts/",
    "/admin/regulations/regulation/",
    "/admin/generation/agentrun/",
    "/admin/review/review/",
]


@contextmanager
def new_site():
    with tempfile.TemporaryDirectory() as folder, ModelServer() as models:
        site = Site(Path(folder))
        site.env |= models.environment("openai") | {"PYTHONPATH": str(Path.cwd())}
        site.env |= {"QUIZSITE_EMBEDDINGS": "false", "QUIZSITE_RATE_LIMIT": "0"}
        with production_services(site), connect(site) as database:
            yield site, database


def connect(site):
    return psycopg.connect(site.env["DATABASE_URL"], autocommit=True)


def to_the_end(site, *arguments):
    process = site.start(*arguments)
    assert process.wait() == 0, process.output()
    return process.output()


def inside(site, module, call):
    code = f"from tests.benchmarks.{module} import *; {call}"
    return to_the_end(site, "shell", "--no-imports", "-c", code)


def table_bytes(database):
    database.execute("VACUUM")
    sizes = "SELECT relname, pg_total_relation_size(relid) FROM pg_stat_user_tables"
    return dict(database.execute(sizes).fetchall())


def disk_for_a_question(profile):
    """From a run on the whole AI Act, with indexes, and with every call's prompt and reply."""
    with new_site() as (site, database):
        empty = table_bytes(database)
        to_the_end(site, "ingest", needs.shared_regulation(needs.AI_ACT), "--slug", "act")
        before = table_bytes(database)
        to_the_end(site, "generate", "act", "--profile", profile)
        grown = {name: size - before[name] for name, size in table_bytes(database).items()}
        questions, calls = (
            database.execute(f"SELECT count(*) FROM generation_{name}").fetchone()[0]
            for name in ("questiondraft", "agentcall")
        )
    print(
        f"{profile}: {questions} questions with {calls / questions:.1f} calls each; "
        f"{sum(grown.values()) / questions / 1000:.0f} kB a question, of which calls "
        f"{grown['generation_agentcall'] / questions / 1000:.0f} kB; "
        f"the law itself {(sum(before.values()) - sum(empty.values())) / 1e6:.1f} MB"
    )


def duplicate_index():
    """Runs inside the site, on the wordings of its bank, with vectors of the real size."""
    from generation.checks.similarity import vectors
    from generation.checks.similarity.gist import Gist
    from generation.checks.similarity.index import Index
    from generation.models import Revision

    index, chance = Index(), random.Random(0)
    revisions = Revision.objects.order_by("pk").values_list("stem", "content")[:INDEXED]
    index.add(0, Gist("To load the libraries", "", ()), chance.randbytes(2 * vectors.DIMENSIONS))
    memory, cpu = megabytes(os.getpid()), time.process_time()
    for number, (stem, content) in enumerate(revisions.iterator(200), 1):
        key, *others = content.get("options", {}).values() or [""]
        index.add(number, Gist(stem, key, tuple(others)), chance.randbytes(2 * vectors.DIMENSIONS))
    print(
        f"Duplicate index of {number:,} questions: {megabytes(os.getpid()) - memory:.0f} MB, "
        f"loaded in {time.process_time() - cpu:.1f} s of CPU"
    )


def cpu_seconds(pids):
    """For each that is still there."""
    used = {}
    for pid in pids:
        if (path := Path(f"/proc/{pid}/stat")).exists():
            user, system = path.read_text().rpartition(")")[2].split()[11:13]
            used[pid] = (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
    return used


def load(client, address, server, database):
    """Seconds of wall time, and of the web process's and PostgreSQL's CPU time together."""
    backends = "SELECT pid FROM pg_stat_activity WHERE datname = current_database()"

    def used():
        return cpu_seconds([server.pid, *(pid for (pid,) in database.execute(backends))])

    before, started = used(), time.perf_counter()
    reply = client.get(address).raise_for_status()
    wall = time.perf_counter() - started
    assert "/login/" not in reply.url.path
    return wall, sum(seconds - before.get(pid, 0) for pid, seconds in used().items())


def time_pages(site, database, pages=PAGES):
    for setting, value in SETTINGS.items():
        database.execute(f"ALTER DATABASE {database.info.dbname} SET {setting} = '{value}'")
    name = f"timer{time.time_ns()}"
    password = site.run("adduser", name, "--role", "editor").stdout.split()[-1]
    key = {"X-API-Key": site.run("apikey", "create", name).stdout.strip()}
    slug, question = database.execute(
        "SELECT (SELECT slug FROM regulations_regulation ORDER BY id LIMIT 1), uid "
        "FROM generation_questiondraft WHERE live_id IS NOT NULL ORDER BY id DESC LIMIT 1"
    ).fetchone()
    server, times = site.serve("serve", "--no-worker"), {}
    options = {"headers": key, "timeout": 900, "follow_redirects": True}
    with httpx.Client(base_url=server.url, **options) as client:
        client.get("/admin/login/")
        login = {"username": name, "password": password, "next": "/admin/health/"}
        client.post(
            "/admin/login/", data=login | {"csrfmiddlewaretoken": client.cookies["csrftoken"]}
        )
        for page in pages:
            address = page.format(slug=slug, question=question)
            _, first = load(client, address, server, database)
            repeats = LOADS if first < SLOW_SECONDS else 1
            loads = [load(client, address, server, database) for _ in range(repeats)]
            times[page] = [*map(statistics.median, zip(*loads, strict=True)), first]
    print(f"The web process has {megabytes(server.pid):.0f} MB")
    site.stop()
    return times


def main(size):
    for profile in ("fast", "rigorous"):
        disk_for_a_question(profile)
    with new_site() as (site, database):
        inside(site, "large_bank", f"build({BASE})")
        print(inside(site, "sizing", "duplicate_index()"), end="")
        database.execute("VACUUM ANALYZE")
        small = time_pages(site, database)
        inside(site, "multiplied_bank", f"multiply({max(1, size // BASE)})")
        large = time_pages(site, database)
    print(f"With {size:,} questions: wall time, CPU time, and its ratio to that with {BASE:,}")
    for page, (wall, cpu, first) in large.items():
        ratio = cpu / max(small[page][1], 0.01)
        print(f"{page:<68}{wall:7.2f} s{cpu:7.2f} s{ratio:7.1f}  first load {first:.2f} s of CPU")


if __name__ == "__main__":
    if not os.environ.get("TEST_DATABASE_URL"):
        sys.exit("Set TEST_DATABASE_URL to a PostgreSQL on this machine.")
    # No run here needs a broker, and a shared one may have other workers.
    os.environ.pop("TEST_BROKER_URL", None)
    main(int(sys.argv[1]) if sys.argv[1:] else LARGE)
