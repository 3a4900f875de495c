"""A web process and one warm worker, which are given runs through the API."""

import os
import re
import tempfile
import time
from contextlib import ExitStack, contextmanager
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import httpx

from tests.benchmarks.copies import ingest_a_copy
from tests.benchmarks.pipeline.meter import metered_server
from tests.support.laws import SAMPLE
from tests.support.private_redis import PrivateRedis
from tests.support.site import Site, production_services, wait_for

AT_ONCE = 32
MODEL = "openai:gpt-6.2-sol"


class Run(NamedTuple):
    seconds: float
    # Of the web process, which plans the run, and of the worker.
    cpu_seconds: float
    # For each job, the names of its calls.
    jobs: list[list[str]]
    questions: int
    call_sizes: list[int]


class Installation:
    def __init__(self, site, models):
        self.site, self.models = site, models
        site.run("adduser", "bench", "--role", "editor")
        key = site.run("apikey", "create", "bench", "--scope", "write").stdout.strip()
        self.worker = site.start("worker", "--concurrency", AT_ONCE)
        self.web = site.serve("serve", "--no-worker")
        address = f"{self.web.url}/api/v1/"
        self.api = httpx.Client(base_url=address, headers={"X-API-Key": key}, timeout=600)
        wait_for(lambda: "Worker ready." in self.worker.output(), "the worker")
        self.run(self.ingest(SAMPLE), None, "rigorous", latency=0)

    def ingest(self, law):
        return ingest_a_copy(self.site, law)

    def run(self, slug, labels, profile, latency):
        """The clock runs from before the request that starts it until its last job is stored."""
        self.models.latency, self.models.sizes = latency, []
        wish = {"regulation": slug, "only": labels, "profile": profile, "model": MODEL}
        cpu_before, started = self._cpu_seconds(), time.time()
        run = self.api.post("runs", json=wish | {"concurrency": AT_ONCE}).raise_for_status().json()
        while run["status"] in ("queued", "running"):
            assert self.worker.poll() is None, self.worker.output()
            time.sleep(2)
            run = self.api.get("runs?limit=1").raise_for_status().json()["items"][0]
        cpu_seconds = self._cpu_seconds() - cpu_before
        trace = self.api.get(f"runs/{run['id']}").raise_for_status().json()
        assert (trace["status"], trace["calls"]) == ("completed", len(self.models.sizes)), run
        return Run(
            seconds=datetime.fromisoformat(run["finished_at"]).timestamp() - started,
            cpu_seconds=cpu_seconds,
            jobs=[[call["step"] for call in job["calls"]] for job in trace["jobs"]],
            questions=len(trace["question_ids"]),
            call_sizes=self.models.sizes,
        )

    def peak_megabytes(self):
        """The worker's highest resident size so far."""
        status = Path(f"/proc/{self.worker.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024

    def _cpu_seconds(self):
        ticks = 0
        for process in (self.web, self.worker):
            fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
            ticks += int(fields[11]) + int(fields[12])
        return ticks / os.sysconf("SC_CLK_TCK")


@contextmanager
def installation(*, on_postgresql, embeddings):
    with ExitStack() as stack:
        site = Site(Path(stack.enter_context(tempfile.TemporaryDirectory())))
        models = stack.enter_context(metered_server())
        site.env = {name: site.env[name] for name in site.env if _is_passed_on(name)}
        site.env |= models.environment("openai") | {"QUIZSITE_EMBEDDINGS": str(embeddings).lower()}
        if on_postgresql:
            os.environ.setdefault("TEST_DATABASE_URL", "postgresql://postgres@127.0.0.1/postgres")
            stack.enter_context(production_services(site))
            site.env["CELERY_BROKER_URL"] = stack.enter_context(PrivateRedis()).url
        stack.callback(site.stop)
        report = site.run("doctor").stdout
        assert not embeddings or "embeddings and word overlap" in report, report
        yield Installation(site, models)


def _is_passed_on(name):
    """None of a developer's keys or settings."""
    needed = ("PATH", "HOME", "QUIZSITE_HOME", "SSL_CERT_FILE", "XDG_CACHE_HOME")
    return name in needed or name.startswith("HF_")
