import socket
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from generation.models import Worker
from review.models import Chore

pytestmark = pytest.mark.django_db(transaction=True)


def is_alive(process):
    try:
        call_command("alive", process)
    except SystemExit as stop:
        assert stop.code == 1
        return False
    return True


def test_only_a_worker_on_this_host_that_was_seen_lately_counts():
    now, here = timezone.now(), f"quizsite-7@{socket.gethostname()}"
    Worker.objects.create(name="quizsite-7@elsewhere", seen_at=now + timedelta(hours=1))
    ours = Worker.objects.create(name=here, seen_at=now - timedelta(hours=1))
    assert not is_alive("worker")

    Worker.objects.filter(pk=ours.pk).update(seen_at=now + timedelta(hours=1))
    assert is_alive("worker")


def test_a_scheduler_that_has_fallen_silent_is_reported(capsys):
    Chore.objects.create(name="sweep", started_at=timezone.now() - timedelta(hours=1))

    assert not is_alive("scheduler")
    assert capsys.readouterr().err == "quizsite: No scheduler shows signs of life.\n"
