"""What a check of a URL stages, and that it does so once."""

import threading
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from quizsite.terminal.sources import ingest_source
from regulations.ingest import ingest
from regulations.models import Edition
from regulations.uploads.separate_process import parse_apart
from review.amendments import switching
from review.models.watches import Notice, Watch
from review.watching import checking, looking, memory, sending, watches
from tests.review.watching.conftest import AMENDED, LAW
from tests.support.amending import ask
from tests.support.goals import a_bank
from tests.support.web import PRIVATE, reply


class Killed(BaseException):
    pass


def die(*_, **__):
    raise Killed


def restyled(law, day=1):
    stamp = f"<p>Last updated: {day} May 2031</p></body>".encode()
    return law.replace(b"<p ", b"\n <p data-x='1' ").replace(b"</body>", stamp)


def test_a_changed_text_is_staged_and_emailed_once(
    web, clock, fetched, watch, owner, post_office, monkeypatch
):
    ask(fetched, "Article 8", "within 72 hours", accepted_by=owner)
    ask(fetched, "Article 9", "at least once every 12 months", accepted_by=owner)
    a_bank(fetched, {"Report in time": (["Article 8"], 2)})
    a_bank(fetched, {"Testing": (["Article 9"], 2)}, slug="inspectors")
    assert clock.days_pass().outcome == "unchanged"

    web.pages["/law"] = reply(AMENDED)
    with monkeypatch.context() as real:
        real.setattr(looking, "parse_apart", parse_apart)
        assert clock.days_pass().outcome == "staged"
    clock.days_pass()
    web.pages["/law"] = reply(restyled(AMENDED))

    assert clock.days_pass().outcome == "already_staged"
    current, staged = Edition.objects.all()
    assert (current.is_current, staged.is_current, staged.current_from) == (True, False, None)
    (mail,) = post_office.inbox
    assert (mail["To"], mail["Subject"]) == (owner.email, f"Changed: {staged.title} (English)")
    body = mail.get_content()
    for words in ("Amended: Article 8", "Added: nothing", "affects 1 question.", "Report in time"):
        assert words in body
    assert ("- Pilots: 1 question" in body, "Inspectors" in body) == (True, False)
    assert f"http://127.0.0.1:8000/admin/regulations/regulation/editions/{staged.uid}/" in body


@pytest.mark.once
def test_markup_and_failures_stage_nothing(web, clock, watch, mailoutbox):
    login = b"<html><body><h1>Sign in</h1><h2>Why</h2><p>" + b"Members read our pages. " * 40
    for answer, problem in [
        (reply(restyled(LAW)), ""),
        (reply(b"", 500), "answered 500"),
        (reply(b"<html><body><h1>Oops</h1></body></html>"), "no articles"),
        (reply(restyled(LAW, 2)), ""),
        (reply(login + b"</p></body></html>"), "error page or a login"),
        (reply(AMENDED[:-900]), "cut off"),
        (reply(LAW), ""),
        (reply(AMENDED[:-900], Content_Length=str(len(AMENDED))), "connection"),
        (reply(AMENDED.replace(b"2030/1", b"2031/9")), "another act"),
        (reply(LAW), ""),
        (reply(b"", 302, Location=web.url("/law", PRIVATE)), "not a public address"),
    ]:
        web.pages["/law"] = answer
        checked = clock.days_pass()
        assert checked.outcome == ("failed" if problem else "unchanged"), checked.problem
        assert problem in checked.problem

    assert (Edition.objects.count(), mailoutbox, web.private.requests) == (1, [], [])


@pytest.mark.once
def test_a_line_that_differs_at_every_fetch_is_no_change(web, clock, watch, mailoutbox):
    def with_a_counter(law):
        def answer(request):
            line = b'<p class="oj-normal">Lecteur n. %d</p>' % len(web.public.requests)
            reply(law.replace(b"2031.</p>", b"2031.</p>" + line))(request)

        return answer

    web.pages["/law"] = with_a_counter(LAW)
    assert clock.days_pass().outcome == "unchanged"
    web.pages["/law"] = with_a_counter(AMENDED)
    assert [clock.days_pass().outcome for _ in range(2)] == ["staged", "already_staged"]
    memory.discard(Edition.objects.last())
    assert (clock.days_pass().outcome, len(mailoutbox)) == ("set_aside", 1)


@pytest.mark.once
def test_a_text_that_was_discarded_or_replaced_does_not_come_back(web, clock, watch, owner):
    by_hand = LAW.replace(b"within 72 hours", b"within 24 hours")
    memory.discard(ingest(by_hand, "mine.html", slug="robots").edition)
    web.pages["/law"] = reply(AMENDED)
    clock.days_pass()
    memory.discard(Edition.objects.last())
    later = ingest(LAW.replace(b"72 hours", b"96 hours"), "later.html", slug="robots").edition
    switching.make_current(later, owner)
    watches.remove(watch)
    watches.set_watch(later.regulation, "en", owner)

    for text in (AMENDED, by_hand, LAW):
        web.pages["/law"] = reply(restyled(text))
        assert clock.days_pass().outcome == "set_aside"
    assert Edition.objects.count() == 2


def test_a_manual_that_changes_and_goes_back_to_a_text_that_was_passed_over(
    web, clock, owner, mailoutbox, client
):
    manual = (
        "<html><body><h1>Handbook</h1><p>The cover for every flight is {} million euros.</p>"
        "<h2>Wind</h2><p>A pilot must not take off in a wind of more than ten metres a second.</p>"
        "<h2>Logs</h2><p>{}</p></body></html>"
    )

    def serve(cover, logs="A pilot must record every flight."):
        web.pages["/law"] = reply(manual.format(cover, logs).encode())
        return clock.days_pass()

    serve(1)
    first = ingest_source(web.url("/law"), "manual", summarise=False).edition
    ask(first, "Preamble", "is 1 million euros", accepted_by=owner)
    watches.set_watch(first.regulation, "en", owner)
    passed_over, later = serve(5).found, serve(1, "[Repealed]").found
    assert "Amended: Preamble\nRemoved: nothing" in mailoutbox[0].body
    assert "Amended: nothing\nRepealed: Logs" in mailoutbox[1].body
    switching.make_current(later, owner)

    for state in [(5,), (1, "[Repealed]"), (5,)]:
        checked = serve(*state)

    assert (checked.outcome, checked.found, len(mailoutbox)) == ("already_staged", passed_over, 3)
    assert "no longer has the current text" in mailoutbox[2].body
    client.force_login(owner)
    page = client.get(reverse("review:regulation", args=["manual"]))
    assert "The source had it at the last check." in page.text


@pytest.mark.parametrize(("module", "step"), [(checking, "_owe"), (sending, "_attempt")])
def test_a_worker_that_dies_loses_and_repeats_nothing(
    web, clock, watch, mailoutbox, monkeypatch, module, step
):
    web.pages["/law"] = reply(AMENDED)
    with monkeypatch.context() as dying, pytest.raises(Killed):
        dying.setattr(module, step, die)
        clock.tick()
    clock.tick()
    assert (Edition.objects.count(), mailoutbox) == (1 + Notice.objects.count(), [])

    clock.days_pass(2)

    assert (Edition.objects.count(), len(mailoutbox)) == (2, 1)


@pytest.mark.once
def test_a_source_that_kills_workers_counts_as_failing(clock, watch, monkeypatch):
    monkeypatch.setattr(looking, "look", die)
    for _ in range(checking.MAX_ATTEMPTS):
        with pytest.raises(Killed):
            clock.days_pass()

    assert clock.days_pass().problem == "The worker stopped 3 times during the check."


def test_checks_never_overlap_and_the_scheduler_fetches_nothing(web, clock, watch, mailoutbox):
    has_begun, may_end = threading.Event(), threading.Event()

    def slowly(request):
        has_begun.set()
        may_end.wait(30)
        reply(AMENDED)(request)

    web.pages["/law"] = slowly
    clock.chore()
    watches.check_now(watch)
    assert (len(clock.messages), has_begun.is_set()) == (1, False)
    first = threading.Thread(target=checking.check, args=[watch.pk])
    first.start()
    has_begun.wait(30)
    watches.check_now(watch)
    clock.tick()
    may_end.set()
    first.join()
    checking.check(watch.pk)

    # One request to load it, and two by the check that found a change.
    assert (len(web.public.requests), Edition.objects.count(), len(mailoutbox)) == (3, 2, 1)
    assert Watch.objects.get().due_at > timezone.now() + timedelta(hours=23)


@pytest.mark.parametrize("meanwhile", ["stopped", "uploaded"])
def test_what_staff_do_during_a_check_counts(web, clock, watch, monkeypatch, meanwhile):
    def look(known, real=looking.look):
        finding = real(known)
        if meanwhile == "stopped":
            watches.remove(watch)
        else:
            ingest(restyled(AMENDED), "mine.html", slug="robots")
        return finding

    monkeypatch.setattr(looking, "look", look)
    web.pages["/law"] = reply(AMENDED)
    clock.tick()
    clock.tick()

    assert (Edition.objects.exclude(source_url="").count(), Notice.objects.count()) == (1, 0)
    assert [each.outcome for each in Watch.objects.all()] in ([], ["already_staged"])


def test_the_owner_is_told_once_for_each_spell_of_failures(web, clock, watch, mailoutbox):
    for spell in (1, 2):
        web.pages["/law"] = reply(b"", 503)
        assert clock.days_pass().due_at < timezone.now() + timedelta(hours=2)
        clock.days_pass()
        assert len(mailoutbox) == spell - 1
        clock.days_pass(3)
        assert len(mailoutbox) == spell
        web.pages["/law"] = reply(LAW)
        assert clock.days_pass().failures == 0

    assert mailoutbox[0].subject.startswith("Cannot check: ")
    assert "answered 503" in mailoutbox[0].body
