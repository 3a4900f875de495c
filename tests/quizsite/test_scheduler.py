import os
import threading
import time
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.utils import timezone

from generation.models import Job, Worker
from generation.runs import dispatch
from quizsite import scheduler
from quizsite.accounts.models import RateWindow, StoredReply
from quizsite.chores import CHORES, HOURLY
from quizsite.scheduler import Scheduler
from review.models import Chore
from tests.support.site import PATIENCE_SECONDS, wait_for
from tests.support.work import start

ALWAYS = timedelta(0)


@pytest.fixture(autouse=True)
def _quick_ticks(monkeypatch, worker_db):
    monkeypatch.setattr(scheduler, "_TICK_SECONDS", 0.02)
    monkeypatch.setattr(scheduler, "_STOP_SECONDS", PATIENCE_SECONDS)


def do_every_chore():
    with Scheduler():
        started = Chore.objects.exclude(started_at=None)
        wait_for(lambda: started.count() == len(CHORES), "every chore")
    assert not Chore.objects.exclude(problem="").values_list("name", "problem")


def test_it_deletes_what_is_old_and_nothing_else(editor, settings, tmp_path):
    settings.HOME = settings.MEDIA_ROOT = tmp_path
    folders = [tmp_path / name for name in ("queue", "exports", "imports")]
    for name, days in {"old": -2, "new": 1}.items():
        when = timezone.now() + timedelta(days=days)
        Session.objects.create(session_key=name, expire_date=when)
        RateWindow.objects.create(name=name, ends_at=when)
        StoredReply.objects.create(user=editor, key_sha256=name, expires_at=when)
        Worker.objects.create(name=name, seen_at=when)
        for folder in folders:
            folder.mkdir(exist_ok=True)
            (path := folder / f"1_{name}.writing").touch()
            os.utime(path, (time.time(), min(time.time(), when.timestamp())))
    assert not Chore.scheduler_is_alive()

    do_every_chore()

    names = {Session: "session_key", RateWindow: "name", StoredReply: "key_sha256", Worker: "name"}
    for model, field in names.items():
        assert list(model.objects.values_list(field, flat=True)) == ["new"]
    assert [path.name for folder in folders for path in folder.iterdir()] == ["1_new.writing"] * 3
    assert Chore.scheduler_is_alive()
    Chore.objects.update(started_at=timezone.now() - timedelta(minutes=1))
    assert not Chore.scheduler_is_alive()


@pytest.mark.once
def test_it_sends_a_lost_message_again(edition, modelserver, monkeypatch):
    job = start(edition, "Article 8").jobs.get()
    Job.objects.update(sent_at=timezone.now() - timedelta(hours=1))
    sent = []
    monkeypatch.setattr(dispatch, "send", lambda batch: sent.extend(batch.job_ids))

    do_every_chore()

    assert sent == [job.pk]


def test_two_schedulers_and_a_restart_do_a_chore_once():
    done, ticks = [], []
    chores = {"rare": (HOURLY, lambda: done.append(1)), "tick": (ALWAYS, lambda: ticks.append(1))}
    for enough in (6, 12):
        with Scheduler(chores), Scheduler(chores):
            wait_for(lambda enough=enough: done and len(ticks) >= enough, "some ticks")

    assert done == [1]


@pytest.mark.once
def test_a_chore_that_hangs_or_fails_holds_up_no_other():
    release, mended, ticks = threading.Event(), threading.Event(), []

    def fail():
        if not mended.is_set():
            raise OSError("The disk\nis full.")

    chores = {
        "hang": (ALWAYS, release.wait),
        "fail": (ALWAYS, fail),
        "tick": (ALWAYS, lambda: ticks.append(1)),
    }
    failed = Chore.objects.filter(name="fail", problem="OSError: The disk is full.")
    with Scheduler(chores):
        try:
            wait_for(lambda: failed.exists() and len(ticks) > 2, "the other chores")
            mended.set()
            wait_for(lambda: not failed.exists(), "the problem to be forgotten")
        finally:
            release.set()


@pytest.mark.once
def test_it_outlasts_a_database_that_is_away(monkeypatch, caplog):
    tries, done = [], threading.Event()

    def away(**_):
        tries.append(1)
        raise OperationalError("connection refused")

    monkeypatch.setattr(Chore.objects, "annotate", away)
    with Scheduler({"one": (HOURLY, done.set)}):
        wait_for(lambda: len(tries) > 3, "a few tries")
        monkeypatch.delattr(Chore.objects, "annotate")
        wait_for(done.is_set, "the chore")

    assert caplog.text.count("waits for the database") == 1
