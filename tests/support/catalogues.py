"""A site with a few words of another language, compiled without gettext's tools."""

from contextlib import contextmanager

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from django.test import override_settings
from django.utils import translation

from quizsite.languages import offered, scripts


@contextmanager
def catalogue(home, locale, pages, scripts_words=None):
    folder = home / "locale" / locale / "LC_MESSAGES"
    folder.mkdir(parents=True)
    for domain, words in (("django", pages), ("djangojs", scripts_words or {})):
        messages = Catalog(locale, fuzzy=False)
        for english, translated in words.items():
            messages.add(english, translated)
        with (folder / f"{domain}.mo").open("wb") as file:
            write_mo(file, messages)
    folders = offered.folders(home)
    try:
        with override_settings(LOCALE_PATHS=folders, LANGUAGES=offered.languages(folders)):
            yield
    finally:
        translation.deactivate()
        scripts.script_of.cache_clear()
