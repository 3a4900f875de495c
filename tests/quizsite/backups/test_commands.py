"""Through the real command."""

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from quizsite.backups import schema
from quizsite.backups.saving import back_up
from review import decisions
from tests.quizsite.backups.contents import all_files, manifest_of
from tests.support.reviewing import bank, seen

pytestmark = pytest.mark.once


def test_a_backup_with_earlier_tables_moves_to_a_site_that_has_later_ones(
    draft, reviewer, uploads, path, site
):
    decisions.accept(seen(draft), reviewer)
    served = bank()
    try:
        MigrationExecutor(connection).migrate([("review", "0006_imports")])
        back_up(path)
    finally:
        schema.bring_up_to_date()
    assert "review_export" not in manifest_of(path)["tables"]

    said = site.run("restore", path).stdout

    assert said.startswith("Restored 1 question (")
    assert site.json("export")["questions"] == served
    assert all_files(site.folder / "home" / "uploads") == all_files(uploads)


def test_a_home_with_no_site_is_not_saved_as_an_empty_one(embedded_site, path):
    said = embedded_site.run("backup", path, status=2).stderr

    assert said.startswith("quizsite: There is no site in ")
    assert len(said.splitlines()) == 1
    assert not path.exists()
