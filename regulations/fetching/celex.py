"""EU acts by CELEX number, from Cellar: the Publications Office's service for programs.

EUR-Lex shows the same documents, but answers a program with a JavaScript challenge.
"""

import re
from dataclasses import dataclass
from urllib.parse import quote

import httpx2

from regulations.fetching.addresses import CannotFetch
from regulations.fetching.download import BadStatus, Download, download
from regulations.language import name_of

# Every request to Cellar goes to this host, also those for consolidated versions.
CELLAR = "https://publications.europa.eu/resource/celex/"
PREFIX = "celex:"

# Sector, year, kind and number; then a corrigendum's "R(01)", or a consolidation's date.
_NUMBER = re.compile(
    r"[0-9CE]\d{4}[A-Z]{1,2}(?:\d{3,5}|/TXT)(?:R?\(\d\d\)){0,2}(?:-\d{8})?", re.ASCII
)
_ELI = re.compile(
    r"/eli/(reg|dir|dec)(?:_impl|_del)?/(\d{4})/(\d{1,4})/(oj|\d{4}-\d\d-\d\d)(?:/([a-z]{3}))?"
)
_KINDS = {"reg": "R", "dir": "L", "dec": "D"}
_CELLAR_LANGUAGES = {
    "bg": "bul", "cs": "ces", "da": "dan", "de": "deu", "el": "ell", "en": "eng", "es": "spa",
    "et": "est", "fi": "fin", "fr": "fra", "ga": "gle", "hr": "hrv", "hu": "hun", "it": "ita",
    "lt": "lit", "lv": "lav", "mt": "mlt", "nl": "nld", "pl": "pol", "pt": "por", "ro": "ron",
    "sk": "slk", "sl": "slv", "sv": "swe",
}  # fmt: skip
# In order of preference. Older acts have plain HTML only, and only the archive has all the parts
# of an act that comes in several.
_FORMATS = [
    ("application/xhtml+xml", "html"),
    ("text/html", "html"),
    ("application/zip;mtype=fmx4", "zip"),
    ("application/pdf", "pdf"),
]
# 300 lists the parts of a text that is not one file.
_NOT_IN_THIS_FORMAT = (300, 404, 406)


class NoText(CannotFetch):
    """Cellar answers, but has no such text in that language."""


@dataclass(frozen=True)
class Act:
    number: str
    language: str

    def __str__(self) -> str:
        return f"{PREFIX}{self.number}:{self.language}"

    @property
    def page(self) -> str:
        """Where a person reads it."""
        language = self.language.upper()
        return f"https://eur-lex.europa.eu/legal-content/{language}/TXT/?uri=CELEX:{self.number}"


def act_named(text: str, language: str) -> Act | None:
    """From "32016R0679", "celex:32016R0679" or "celex:32016R0679:de"."""
    number, _, own_language = text.lower().removeprefix(PREFIX).strip().partition(":")
    if _NUMBER.fullmatch(number.upper()):
        return _act(number.upper(), own_language or language)
    if text.lower().startswith(PREFIX):
        raise CannotFetch("a CELEX number looks like 32016R0679 or 02016R0679-20160504")
    return None


def act_at(url: httpx2.URL, language: str) -> Act | None:
    """The act that a EUR-Lex address shows, in `language` or else in the address's own."""
    if url.host not in ("eur-lex.europa.eu", "data.europa.eu"):
        return None
    if eli := _ELI.match(url.path):
        kind, year, serial, version, code = eli.groups()
        number = f"{year}{_KINDS[kind]}{int(serial):04}"
        number = f"3{number}" if version == "oj" else f"0{number}-{version.replace('-', '')}"
        own = next((short for short, long in _CELLAR_LANGUAGES.items() if long == code), "")
        return _act(number, language or own or url.params.get("locale", ""))
    scheme, _, number = url.params.get("uri", "").upper().partition(":")
    if scheme != "CELEX" or not _NUMBER.fullmatch(number):
        return None
    in_path = re.match(r"/legal-content/([A-Za-z]{2})/", url.path)
    return _act(number, language or (in_path[1] if in_path else ""))


def _act(number: str, language: str) -> Act:
    language = language.lower() or "en"
    if language not in _CELLAR_LANGUAGES:
        raise CannotFetch(f"{language!r} is not the code of an EU language, such as en or de")
    return Act(number, language)


async def download_act(act: Act) -> Download:
    for media_type, ending in _FORMATS:
        headers = {"Accept": media_type, "Accept-Language": _CELLAR_LANGUAGES[act.language]}
        try:
            found = await download(CELLAR + quote(act.number, safe=""), headers, keep_scheme=True)
        except BadStatus as error:
            if error.status not in _NOT_IN_THIS_FORMAT:
                raise
        else:
            return Download(found.data, f"{act.number.replace('/', '-')}-{act.language}.{ending}")
    advice = " A consolidated text's number ends in its date." if act.number[0] == "0" else ""
    raise NoText(
        f"the Publications Office has no {name_of(act.language)} text of {act.number} in one file."
        f"{advice} Check the number on EUR-Lex"
    )
