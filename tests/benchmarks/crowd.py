"""Twenty API clients and five reviewers work without pause during a run, on real processes.

python -m tests.benchmarks.crowd [--clients N] [--latency SECONDS] [--profile NAME] [--pool N]

The site is embedded. With TEST_DATABASE_URL set, it has production settings instead: PostgreSQL,
a Redis of its own, and a web, a worker and a scheduler process. It exits with 1 on any error.
"""

import argparse
import json
import os
import re
import sqlite3
import sys
import tempfile
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import psycopg

from tests.benchmarks.crowd_members import PUBLIC_HOST, ApiClient, Reviewer
from tests.modelserver import ModelServer
from tests.support import needs
from tests.support.private_redis import PrivateRedis
from tests.support.site import Site, production_services, wait_for

CLIENTS, REVIEWERS, JOBS_AT_ONCE, POOL = 20, 5, 32, 10
PASSWORD = "a crowd's passphrase"
SAMPLE_SECONDS = 0.1
_TROUBLE = re.compile(r"^.*(database is locked|deadlock|Traceback|gets 503).*$", re.M | re.I)


@dataclass
class Outcome:
    errors: list = field(default_factory=list)
    seconds: dict = field(default_factory=lambda: defaultdict(list))
    conflicts: Counter = field(default_factory=Counter)
    # The most at any time: PostgreSQL connections by process, or bytes in SQLite's log.
    peaks: Counter = field(default_factory=Counter)
    run: dict = field(default_factory=dict)
    run_seconds: float = 0
    crowd_seconds: float = 0
    decisions: int = 0
    bank: int = 0


def furnish(law, clients):
    """Runs inside the site."""
    from django.contrib.auth.hashers import make_password

    from quizsite.accounts import keys, roles
    from quizsite.accounts.models import ApiKey
    from regulations.ingest import ingest

    edition, hashed = (
        ingest(Path(law).read_bytes(), Path(law).name).edition,
        make_password(PASSWORD),
    )
    for number in range(REVIEWERS):
        user = roles.create_user(f"reviewer{number}", "reviewer")
        user.password = hashed
        user.save()
    users = [roles.create_user(f"client{number}", "reviewer") for number in range(clients)]
    secrets = {
        user.username: keys.issue(ApiKey(user=user, scope="write"))
        for user in [roles.create_user("editor", "editor"), *users]
    }
    articles = [chunk.label for chunk in edition.chunks.filter(section_type="article")]
    print(json.dumps([edition.regulation.slug, articles, secrets]))


def measure(site, law, *, profile, clients=CLIENTS, pool=POOL, rounds=None):
    """The site must be pointed at a model server. On PostgreSQL it gets production settings.

    With `rounds`, each member does its chores that often, however long the run takes.
    """
    code = f"from tests.benchmarks.crowd import furnish; furnish({str(law)!r}, {clients})"
    site.env |= {"PYTHONPATH": os.environ.get("PYTHONPATH") or str(needs.CHECKOUT)}
    site.env |= {"QUIZSITE_DATABASE_POOL": str(pool), "QUIZSITE_CONCURRENCY": str(JOBS_AT_ONCE)}
    slug, articles, keys = site.json("shell", "-v0", "-c", code)
    outcome, production = Outcome(), "DATABASE_URL" in site.env
    with _started(site, production) as url, _sampling(site, outcome.peaks):
        api = [ApiClient(name, url, key, behind_proxy=production) for name, key in keys.items()]
        reviewers = [
            Reviewer(f"reviewer{number}", url, PASSWORD, behind_proxy=production)
            for number in range(REVIEWERS)
        ]
        order = {"regulation": slug, "only": articles, "profile": profile, "model": "local:any"}
        order["concurrency"] = JOBS_AT_ONCE
        _work(site, api[0], api[1:], reviewers, order, outcome, rounds)
        _check_run(site, api[0], outcome)
        _check_copies(api[0], api[1:], outcome)
        _check_record(site, [*api, *reviewers], outcome)
        for process in site.processes:
            outcome.errors += [found[0][:400] for found in _TROUBLE.finditer(process.output())]
            if process.poll() is not None:
                outcome.errors.append(f"{process.args[3]} has stopped: {process.output()[-400:]}")
    for member in (*api, *reviewers):
        outcome.errors += member.errors
        outcome.conflicts += member.conflicts
        for kind, seconds in member.seconds.items():
            outcome.seconds[kind] += seconds
    if production and max(outcome.peaks.values()) > pool:
        outcome.errors.append(f"More connections than the pool's {pool}: {dict(outcome.peaks)}")
    return outcome


@contextmanager
def _started(site, production):
    with ExitStack() as stack:
        site.env.pop("CELERY_BROKER_URL", None)
        if production:
            site.env["CELERY_BROKER_URL"] = stack.enter_context(PrivateRedis()).url
            site.env["QUIZSITE_PUBLIC_URL"] = f"https://{PUBLIC_HOST}"
            for command in ("worker", "scheduler"):
                site.env["PGAPPNAME"] = command
                site.start(command)
            site.env["PGAPPNAME"] = "web"
        stack.callback(site.stop)
        yield site.serve("serve", *["--no-worker"] * production).url


def _work(site, editor, clients, reviewers, order, outcome, rounds):
    members, enough = [*clients, *reviewers], threading.Event()
    with ThreadPoolExecutor(len(members)) as threads:
        list(threads.map(Reviewer.sign_in, reviewers))
        began, editor.run_id = time.monotonic(), editor.start_run(**order)
        for client in clients:
            client.run_id = editor.run_id
        if rounds:
            _wait_until(site, "EXISTS (SELECT 1 FROM review_inboxitem)")
        working = [threads.submit(member.work, enough, rounds) for member in members]
        try:
            editor.watch("api: stream, to its end", until="end")
            outcome.run_seconds = time.monotonic() - began
            wait(working if rounds else [])
        finally:
            enough.set()
    outcome.crowd_seconds = time.monotonic() - began


def _check_run(site, editor, outcome):
    # Improvements may still be under way.
    _wait_until(site, "NOT EXISTS (SELECT 1 FROM generation_agentrun WHERE finished_at IS NULL)")
    outcome.run = editor.trace()
    # A decision cancels the improvement that it overtakes.
    failed = "SELECT id, status FROM generation_agentrun WHERE status <> 'cancelled'"
    outcome.errors += [
        f"Run {pk} is {how}" for pk, how in _rows(site, failed) if how != "completed"
    ]
    outcome.errors += outcome.run["errors"]
    editor.link.close()


def _check_copies(editor, clients, outcome):
    bank = editor.read_bank()
    outcome.bank = len(bank)
    for client in clients:
        while not client.sync():
            pass
        client.link.close()
        if wrong := [key for key in bank | client.copy if bank.get(key) != client.copy.get(key)]:
            outcome.errors.append(f"{client.name}'s copy differs from the bank in {wrong[:3]}")
    editor.link.close()


def _check_record(site, members, outcome):
    """Whatever was confirmed is there once, and whatever was refused is not."""
    told = Counter(each for member in members for each in (*member.decided, *member.undone))
    rows = _rows(site, "SELECT undoes_id, comment FROM review_review")
    stored = Counter(undone or comment for undone, comment in rows)
    outcome.decisions = len(rows)
    outcome.errors += [f"Confirmed, but not recorded: {each}" for each in told - stored]
    outcome.errors += [f"Recorded, but not confirmed: {each}" for each in stored - told]


def _connect(site):
    if url := site.env.get("DATABASE_URL"):
        return closing(psycopg.connect(url, autocommit=True, application_name="crowd"))
    return closing(sqlite3.connect(Path(site.env["QUIZSITE_HOME"], "quizsite.db")))


def _rows(site, query):
    with _connect(site) as database:
        return database.execute(query).fetchall()


def _wait_until(site, condition):
    with _connect(site) as database:
        wait_for(lambda: database.execute(f"SELECT {condition}").fetchall()[0][0], condition)


@contextmanager
def _sampling(site, peaks):
    done = threading.Event()
    by_process = (
        "SELECT application_name, count(*) FROM pg_stat_activity WHERE datname = current_database()"
        " AND application_name IN ('web', 'worker', 'scheduler') GROUP BY 1"
    )

    def sample():
        log = Path(site.env["QUIZSITE_HOME"], "quizsite.db-wal")
        with _connect(site) as database:
            while not done.wait(SAMPLE_SECONDS):
                if "DATABASE_URL" in site.env:
                    now = database.execute(by_process).fetchall()
                else:
                    now = [("log", log.stat().st_size)] if log.exists() else []
                for name, amount in now:
                    peaks[name] = max(peaks[name], amount)

    with ThreadPoolExecutor(1) as thread:
        sampler = thread.submit(sample)
        try:
            yield
        finally:
            done.set()
        sampler.result()


def report(outcome):
    print(f"{'':30}{'requests':>9}{'409':>6}{'median':>9}{'95%':>9}{'99%':>9}{'slowest':>9}  (ms)")
    for kind, seconds in sorted(outcome.seconds.items()):
        ordered = sorted(seconds)
        marks = [ordered[round(share * (len(ordered) - 1))] for share in (0.5, 0.95, 0.99, 1)]
        times = "".join(f"{mark * 1000:9.0f}" for mark in marks)
        print(f"{kind:30}{len(ordered):9}{outcome.conflicts[kind]:6}{times}")
    requests, run = sum(map(len, outcome.seconds.values())), outcome.run
    print(f"\n{requests:,} requests, {requests / outcome.crowd_seconds:.0f} a second")
    print(f"The run: {len(run['jobs'])} jobs, {run['calls']} calls, {outcome.run_seconds:.0f} s")
    print(f"{outcome.decisions:,} decisions recorded; {outcome.bank:,} questions in the bank")
    if "log" in outcome.peaks:
        print(f"SQLite's log at its largest: {outcome.peaks['log'] / 1e6:.0f} MB")
    else:
        print("Most connections:", ", ".join(f"{n} {c}" for n, c in sorted(outcome.peaks.items())))
    print(f"Errors: {len(outcome.errors)}", *outcome.errors[:20], sep="\n  ")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--clients", type=int, default=CLIENTS)
    parser.add_argument("--latency", type=float, default=2.0, help="seconds for a model call")
    parser.add_argument("--profile", default="rigorous")
    parser.add_argument("--pool", type=int, default=POOL)
    parser.add_argument("--law", type=Path, help="default: the AI Act")
    options = parser.parse_args()
    law = (options.law or needs.shared_regulation(needs.AI_ACT)).resolve()
    with ExitStack() as stack:
        site = Site(Path(stack.enter_context(tempfile.TemporaryDirectory())))
        models = stack.enter_context(ModelServer(options.latency, keep_calls=False))
        site.env |= models.environment("local")
        site.env["QUIZSITE_EMBEDDINGS"] = "false"
        stack.enter_context(production_services(site))
        outcome = measure(
            site, law, profile=options.profile, clients=options.clients, pool=options.pool
        )
    report(outcome)
    sys.exit(1 if outcome.errors else 0)


if __name__ == "__main__":
    main()
