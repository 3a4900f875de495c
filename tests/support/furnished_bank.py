"""The furnished site's bank, with its translations, its releases and a watch on its law."""

import json
from datetime import timedelta

from django.utils import timezone

from regulations.ingest import ingest
from review.banks import editing, proposing
from review.models import Fill, FillRun, Notice, Watch
from review.releases import signing
from review.watching import memory
from tests.support import amending
from tests.support.german import KODEX
from tests.support.goals import a_bank
from tests.support.marking import marked
from tests.support.reviewing import reword
from tests.support.variants import a_variant


def add_bank(site):
    """Before the amendment, which then reaches a variant and a release."""
    law = amending.edited(KODEX, "72 Stunden.", f"72 Stunden {marked('german')}.")
    chunks = amending.as_json(law, f"Hafenkodex {marked('title')}")
    ingest(json.dumps(chunks).encode(), "kodex.json", slug=site.regulation.slug)
    site.bank = a_bank(
        site.first_edition,
        {},
        ("en", "de", "fr"),
        name=f"Pilots {marked('bank')}",
        audience=f"harbour operators {marked('audience')}",
        syllabus=f"Reporting incidents {marked('syllabus')}\nXylophones {marked('syllabus')}",
        user=site.editor,
    )
    site.objective, _ = editing.set_objectives(
        site.bank,
        [_plan(site, "Report", "Article 3"), _plan(site, "Close", "Article 4", "Article 6")],
    )
    editing.place(site.bank, site.rejected, site.objective)
    FillRun.objects.create(
        fill=Fill.objects.create(bank=site.bank), run=site.run, objective=site.objective
    )
    a_variant(site.outdated, accepted=site.reviewer)
    site.variant = a_variant(site.accepted)
    reword(site.variant, site.editor, f"Bis wann wird gemeldet {marked('variant')}?")
    site.unofficial = a_variant(site.accepted, "fr", accepted=site.reviewer)
    site.release = _sign(site, "March")


def _plan(site, title, *labels):
    chunks = site.first_edition.chunks.filter(label__in=labels)
    sources = {chunk.provision_id: marked("reason") for chunk in chunks}
    return editing.Plan(f"{title} {marked('objective')}", 12, sources)


def _sign(site, month):
    name = f"{month} {marked('release')}"
    return signing.sign(site.bank, site.editor, name, marked("statement"), acknowledge=True)


def follow_the_amendment(site):
    proposing.request(site.bank, site.editor, use_model=False)
    site.later_release = _sign(site, "April")
    _add_watch(site)


def _add_watch(site):
    """As a check that staged a text and a later one that failed would leave it. None is due."""
    now = timezone.now()
    site.watch = Watch.objects.create(
        regulation=site.regulation,
        language="en",
        source=f"https://laws.test/{marked('source')}",
        owner=site.editor,
        due_at=now + timedelta(days=1),
        checked_at=now,
        outcome=Watch.Outcome.FAILED,
        failures=1,
        failing_since=now,
        problem=marked("failure"),
    )
    Notice.objects.create(
        watch=site.watch,
        kind=Notice.Kind.CHANGED,
        edition=site.staged,
        due_at=site.watch.due_at,
        failures=1,
        problem=marked("bounce"),
    )
    memory.remember(site.regulation.pk, "0" * 64)
