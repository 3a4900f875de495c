"""The languages of the interface. The settings read this, so it needs no app."""

from pathlib import Path

from django.conf.locale import LANG_INFO

ENGLISH = "en-gb"
PACKAGED = Path(__file__).resolve().parents[1] / "locale"


def folders(home: Path) -> list[Path]:
    """A site's own catalogue goes before the package's."""
    return [home / "locale", PACKAGED]


def languages(folders: list[Path]) -> list[tuple[str, str]]:
    """Not all of Django's, which would translate its own few words and leave ours in English."""
    compiled = (file for folder in folders for file in folder.glob("*/LC_MESSAGES/django.mo"))
    codes = {file.parents[1].name.lower().replace("_", "-") for file in compiled}
    return [(ENGLISH, "English"), *((code, _own_name(code)) for code in sorted(codes - {ENGLISH}))]


def _own_name(code: str) -> str:
    if name := LANG_INFO.get(code, {}).get("name_local"):
        return str(name)
    # Slow to import, and needed only for a language that Django lacks, such as Maltese.
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(code, sep="-").display_name or code
    except (ValueError, UnknownLocaleError):
        return code
