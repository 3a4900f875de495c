"""Real `quizsite worker` processes on the test's own database, with a broker of their own."""

import contextlib
import os
import threading
from pathlib import Path
from unittest import mock
from urllib.parse import urlsplit

from celery import Celery
from django.db import connection

from generation.models import AgentRun
from generation.models.runs import SHARED_QUEUE
from generation.runs import dispatch
from tests.faults.database_proxy import DatabaseProxy
from tests.modelserver import ModelServer
from tests.support.private_redis import PrivateRedis
from tests.support.site import PATIENCE_SECONDS, Site, wait_for
from tests.support.work import start

POSTGRESQL = os.environ.get("TEST_DATABASE_URL")
LEASE_SECONDS = 2


class Cluster:
    """Embedded, or with TEST_DATABASE_URL on PostgreSQL behind a proxy and on a private Redis."""

    def __init__(self, folder, threads):
        self.site, self.threads = Site(folder, warm=True), threads
        self.workers = {}
        self.proxy = self.redis = None

    def __enter__(self):
        with contextlib.ExitStack() as stack:
            self.server = stack.enter_context(ModelServer())
            env, name = self.site.env, connection.settings_dict["NAME"]
            env |= self.server.environment("openai")
            env |= {"QUIZSITE_LEASE": str(LEASE_SECONDS), "QUIZSITE_LOG_FORMAT": "json"}
            env["DATABASE_URL"] = f"sqlite:///{name}"
            if POSTGRESQL:
                url = urlsplit(POSTGRESQL)._replace(path=f"/{name}").geturl()
                self.proxy = stack.enter_context(DatabaseProxy(url))
                self.redis = stack.enter_context(PrivateRedis())
                env |= {"DATABASE_URL": self.proxy.url, "CELERY_BROKER_URL": self.redis.url}
            stack.callback(self._stop)
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *exception):
        self._stack.close()

    def _stop(self):
        self.site.stop()
        print(f"The workers' logs are in {self.site.folder}")

    def start_worker(self):
        """Its name is its API key, so the model server knows which worker is calling."""
        name = f"test-worker-{len(self.workers) + 1:03}"
        self.site.env |= {"OPENAI_API_KEY": name, "PGAPPNAME": name}
        self.workers[name] = self.site.start("worker", "--concurrency", self.threads)
        return name

    def alive(self):
        return [name for name, worker in self.workers.items() if worker.poll() is None]

    def kill(self, name):
        self.workers[name].kill()
        self.workers[name].wait()

    def start_run(self, edition, *labels, **options):
        """This process has another broker, so it is left to a sweep to send the first jobs."""
        with mock.patch.object(dispatch, "after_commit"):
            return start(edition, *labels, **options)

    def finish(self, run):
        def has_ended():
            assert self.alive(), "every worker has stopped"
            run.refresh_from_db()
            return run.status not in AgentRun.ACTIVE

        wait_for(has_ended, "the run")

    @property
    def _queue_folder(self):
        return Path(self.site.env["QUIZSITE_HOME"]) / "queue"

    def send(self, job_ids):
        with Celery(set_as_current=False, broker="filesystem://localhost", fixups=[]) as app:
            if self.redis:
                app.conf.broker_url = self.redis.url
            else:
                app.conf.broker_transport = "quizsite.folder_broker:Transport"
                app.conf.broker_transport_options = {"folder": self._queue_folder}
            for job_id in job_ids:
                app.send_task(dispatch.RUN_JOB_TASK, [job_id], queue=SHARED_QUEUE)

    def messages_waiting(self):
        if not self.redis:
            return len(list(self._queue_folder.glob("*.msg")))
        with self.redis.client() as client:
            return client.llen(SHARED_QUEUE)

    def empty_the_broker(self):
        if not self.redis:
            for path in self._queue_folder.glob("*.msg"):
                path.unlink()
            return
        with self.redis.client() as client:
            client.flushall()


class HeldCalls:
    """A script that keeps the calls of a role in flight until their worker's are released."""

    def __init__(self, role):
        self.role, self.calls = role, []
        self._changed = threading.Condition()
        self._released = set()

    def __call__(self, call):
        with self._changed:
            if call.role == self.role and not self._is_released(call):
                self.calls.append(call)
                self._changed.wait_for(lambda: self._is_released(call), PATIENCE_SECONDS)

    def _is_released(self, call):
        return self._released & {call.api_key, "all"}

    def wait_for(self, count):
        wait_for(lambda: len(self.calls) >= count, f"{count} calls in flight")

    def of(self, worker):
        return [call for call in self.calls if call.api_key == worker]

    def release(self, worker="all"):
        with self._changed:
            self._released.add(worker)
            self._changed.notify_all()
