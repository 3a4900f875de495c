"""The words of a watch's emails."""

from collections.abc import Iterator, Sequence
from datetime import date

from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from generation.models import QuestionDraft
from regulations import editions
from regulations.comparison.pairs import Pair
from regulations.models import Chunk, Edition
from regulations.passages import is_placeholder
from review.amendments import impact
from review.amendments.verdicts import Outcome
from review.banks.membership import in_bank
from review.models import Objective
from review.models.watches import Notice, Watch
from review.watching import memory, wording
from review.watching.mailing import one_line

_LABELS_LISTED = 40
_LONGEST_TITLE = 120
_LONGEST_LINE = 2100
_DEFAULT_SITE = "http://127.0.0.1:8000"


def write(notice: Notice) -> tuple[str, str]:
    """The subject and the body. The impact is worked out now, since an email may have waited."""
    watch, edition = notice.watch, notice.edition
    title = one_line(edition.title if edition else watch.regulation.title, _LONGEST_TITLE)
    names = {"title": title, "language": watch.language_name}
    if edition:
        subject = _("Changed: %(title)s (%(language)s)") % names
        opening = _("The source of %(title)s has a changed text in %(language)s.") % names
        if notice.kind == Notice.Kind.RETURNED:
            opening = _(
                "The source of %(title)s in %(language)s no longer has the current text, but one "
                "that was staged on %(day)s and passed over."
            ) % (names | {"day": date_format(edition.created_at, "j F Y")})
        paragraphs = _changed(notice, edition)
    else:
        subject = _("Cannot check: %(title)s (%(language)s)") % names
        opening = _("The source of %(title)s in %(language)s cannot be checked.") % names
        paragraphs = _failing(watch)
    page = _link(watch, reverse("review:watch", args=[watch.regulation.slug, watch.language]))
    ending = [_("You get this as the owner of the watch. To change or stop it:"), page]
    # No line of a law's or a person's text can pass for a line of the email's own.
    return subject, "\n\n".join(
        "\n".join(one_line(line, _LONGEST_LINE) for line in lines)
        for lines in ([opening], *paragraphs, ending)
        if lines
    )


def _changed(notice: Notice, edition: Edition) -> Iterator[Sequence[str]]:
    event = impact.last_change(edition)
    old = event.previous if event else editions.current_beside(edition)
    rows = impact.recorded(event) if event else impact.expected(edition)
    changes = wording.changes(editions.comparison(old, edition), memory.relied_on(edition))
    if event:
        yield [_("It was found on %(day)s, and has been made current since.") % _on(notice)]
    else:
        yield [
            _("It is staged. Nothing changes for your questions until someone makes it current.")
        ]
        yield [*filter(None, [edition.doubt]), *editions.cautions(edition)]
    if day := notice.applies_from:
        yield [_applies(day)]
    yield list(_provisions(changes))
    yield list(_questions(rows))
    yield list(_banks(edition, rows, _changed_provisions(old, edition, changes)))
    link = _link(notice.watch, reverse("review:changes", args=[edition.uid]))
    yield [_("See what changed:") if event else _("Compare the texts and decide:"), link]
    yield [_("Source: %(address)s") % {"address": edition.source_url}]


def _applies(day: date) -> str:
    values = {"day": date_format(day, "j F Y")}
    if day <= timezone.localdate():
        return _("It is the consolidated version of %(day)s.") % values
    text = _("This consolidated version applies only from %(day)s. You can set that date for it.")
    return text % values


def _provisions(changes: Sequence[Pair]) -> Iterator[str]:
    lines = {
        "added": _("Added: %(labels)s"),
        "amended": _("Amended: %(labels)s"),
        "repealed": _("Repealed: %(labels)s"),
        "removed": _("Removed: %(labels)s"),
        "moved": _("Renumbered: %(labels)s"),
    }
    for kind, line in lines.items():
        labels = [pair.chunk.label for pair in changes if _kind(pair) == kind]
        if labels or kind not in ("repealed", "moved"):
            yield line % {"labels": _listed(labels)}


def _kind(pair: Pair) -> str:
    """A repealed provision keeps its number, and says only "[Repealed]" or the like."""
    if pair.old and pair.new and is_placeholder(pair.chunk) and not is_placeholder(pair.old.chunk):
        return "repealed"
    return pair.kind


def _questions(rows: Sequence[impact.Row]) -> Iterator[str]:
    counts = impact.counts(rows)
    affected = counts[Outcome.OUTDATED] + counts[Outcome.TO_CONFIRM]
    if not affected:
        yield _("It affects no question.")
        return
    line = ngettext("It affects %(count)d question.", "It affects %(count)d questions.", affected)
    yield line % {"count": affected}
    yield _("Outdated: %(outdated)d") % counts
    yield _("To be confirmed: %(to_confirm)d") % counts
    yield _("Carried over as they are: %(carried_over)d") % counts


def _banks(edition: Edition, rows: Sequence[impact.Row], provisions: set[int]) -> Iterator[str]:
    """A bank with no question on a changed provision is affected too, if an objective has it."""
    affected = QuestionDraft.objects.filter(
        pk__in={row.revision.question_id for row in rows if row.outcome != Outcome.CARRIED_OVER}
    )
    touched = list(Objective.objects.filter(provisions__in=provisions).distinct())
    lines = []
    for bank in edition.regulation.banks.all():
        count = affected.filter(in_bank(bank)).count()
        titles = [objective.title for objective in touched if objective.bank_id == bank.pk]
        if count or titles:
            line = ngettext("%(bank)s: %(count)d question", "%(bank)s: %(count)d questions", count)
            lines.append("- " + line % {"bank": bank.name, "count": count})
        if titles:
            lines.append(
                _("Its objectives on what changed: %(titles)s") % {"titles": _listed(titles)}
            )
    yield _("Banks that it affects:") if lines else _("It affects no bank.")
    yield from lines


def _changed_provisions(old: Edition | None, new: Edition, changes: Sequence[Pair]) -> set[int]:
    labels = [pair.old.chunk.label for pair in changes if pair.old]
    chunks = Chunk.objects.filter(edition=old or new, label__in=labels)
    return set(chunks.values_list("provision", flat=True))


def _failing(watch: Watch) -> Iterator[Sequence[str]]:
    since = date_format(watch.failing_since or timezone.now(), "j F Y")
    text = _("Every check since %(day)s has failed, so a change in the law would go unnoticed.")
    yield [text % {"day": since}, watch.problem]
    yield [_("Source: %(address)s") % {"address": watch.source}]
    yield [_("The checks go on. You will not be told again until one has succeeded.")]


def _listed(names: Sequence[str]) -> str:
    shown, more = ", ".join(names[:_LABELS_LISTED]), len(names) - _LABELS_LISTED
    if more > 0:
        return _("%(names)s and %(more)d more") % {"names": shown, "more": more}
    return shown or _("nothing")


def _on(notice: Notice) -> dict[str, str]:
    return {"day": date_format(notice.created_at, "j F Y")}


def _link(watch: Watch, path: str) -> str:
    return f"{settings.PUBLIC_URL or watch.site_url or _DEFAULT_SITE}{path}"
