"""A real worker whose every ordinary thread is waiting for the model."""

import signal
import threading

import pytest

from generation.models import Job, Worker
from regulations.models import Upload
from review import decisions
from tests.faults.cluster import Cluster
from tests.support.laws import SAMPLE
from tests.support.reviewing import seen
from tests.support.site import PATIENCE_SECONDS, wait_for
from tests.support.uploading import send


@pytest.mark.once
def test_a_busy_worker_serves_people_and_stops_in_order(
    edition, question, editor, settings, tmp_path
):
    held = []

    def hold_the_judges(call):
        if call.role == "judge" and len(held) < 2:
            held.append(release := threading.Event())
            release.wait(PATIENCE_SECONDS)

    with Cluster(tmp_path, threads=2) as cluster:
        settings.MEDIA_ROOT = tmp_path / "home" / "uploads"
        cluster.site.env["QUIZSITE_LEASE"] = str(PATIENCE_SECONDS)
        cluster.server.script = hold_the_judges
        run = cluster.start_run(edition, "Article 3", "Article 4", "Article 5")
        worker = cluster.workers[cluster.start_worker()]
        wait_for(lambda: len(held) == 2, "both threads to be busy")

        decisions.improve(seen(question), editor, "Make it harder.")
        upload = send(editor, SAMPLE.read_bytes().replace(b"72 hours", b"48 hours"))
        improved = Job.objects.filter(kind=Job.Kind.IMPROVE, status=Job.Status.DONE)
        wait_for(improved.exists, "the improvement")
        wait_for(Upload.objects.filter(pk=upload.pk, status="ready").exists, "the upload")
        assert sorted(job.status for job in run.jobs.all()) == ["queued", "running", "running"]
        assert Worker.objects.get().threads == 2

        worker.terminate()
        wait_for(lambda: "Stopping" in worker.output(), "the worker to begin to stop")
        held[0].set()
        wait_for(run.jobs.filter(status=Job.Status.DONE).exists, "the call in flight to be stored")
        assert worker.poll() is None
        worker.send_signal(signal.SIGINT)
        assert worker.wait(PATIENCE_SECONDS) == 0
        held[1].set()

    assert sorted(job.status for job in run.jobs.all()) == ["done", "queued", "queued"]
    assert not Worker.objects.exists()
