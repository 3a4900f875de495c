import csv
import io
import zipfile

from regulations.editions import make_current
from review import decisions
from review.releases.dossier import Dossier
from tests.support.amending import CODE, edited, stored
from tests.support.reviewing import reword, seen


def amend(*replacements):
    edition = stored(edited(CODE, *replacements or ("72 hours", "24 hours")), "second.json")
    make_current(edition)
    return edition


def rewrite(question, user, stem):
    reword(question, user, stem)
    if (as_seen := seen(question)) and question.live != question.latest:
        decisions.accept(as_seen, user)


def withdraw(question, user, comment="Not needed."):
    decisions.withdraw(seen(question), user, comment)


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def dossier_of(release):
    return unzipped(b"".join(Dossier(release, with_record=True).blocks()))


def rows_of(sheet):
    return list(csv.DictReader(io.StringIO(sheet.decode("utf-8-sig"), newline="")))
