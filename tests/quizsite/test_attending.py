import pytest
from django.db import OperationalError, ProgrammingError
from rich.progress import Progress

from quizsite.terminal import attending


@pytest.mark.once
def test_waiting_rides_out_a_short_outage_and_nothing_else(transactional_db, monkeypatch, capsys):
    replies = [OperationalError("terminated"), OperationalError("starting up"), True]

    def look(*_):
        if isinstance(reply := replies.pop(0), Exception):
            raise reply
        return reply

    monkeypatch.setattr(attending, "_POLL_SECONDS", 0)
    monkeypatch.setattr(attending, "take_if_needed", lambda: None)
    monkeypatch.setattr(attending, "_show_progress", look)
    attending._wait([], None, Progress())

    assert replies == []
    assert capsys.readouterr().out.count("waiting for it") == 1
    replies.append(ProgrammingError("no such column"))
    with pytest.raises(ProgrammingError):
        attending._wait([], None, Progress())
    monkeypatch.setattr(attending, "PATIENCE_SECONDS", -1)
    replies.append(OperationalError("gone"))
    with pytest.raises(OperationalError):
        attending._wait([], None, Progress())
