import shutil
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from django.core.management.commands import makemessages

from quizsite.languages import offered

_ROOT = Path(__file__).resolve().parents[3]
_PACKAGES = ("quizsite", "review", "generation", "regulations")
_NO_WORDS = shutil.ignore_patterns("__pycache__", "locale", "migrations", "*.txt")


class Command(makemessages.Command):
    help = "Collect the words of the pages and their scripts in a catalogue for each language"
    # So that Django writes to the `locale` folder that it finds, and not to `LOCALE_PATHS`.
    settings_available = False

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.set_defaults(domain=None)

    def handle(self, *args: Any, **options: Any) -> None:
        is_checkout = (_ROOT / "manage.py").exists()
        catalogues = offered.PACKAGED if is_checkout else Path(settings.LOCALE_PATHS[0])
        # In a copy, since Django writes beside each template, which an installation may forbid.
        with TemporaryDirectory() as copy, chdir(copy):
            for name in (*_PACKAGES, "templates") if is_checkout else _PACKAGES:
                shutil.copytree(_ROOT / name, name, ignore=_NO_WORDS)
            Path("locale").mkdir()
            if catalogues.is_dir():
                shutil.copytree(catalogues, "locale", dirs_exist_ok=True)
            for domain in [options["domain"]] if options["domain"] else ["django", "djangojs"]:
                super().handle(*args, **options | {"domain": domain})
            shutil.copytree("locale", catalogues, dirs_exist_ok=True)
        if options["verbosity"]:
            self.stdout.write(f"The catalogues are in {catalogues}.")
