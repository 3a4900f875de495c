"""The consolidated versions of an EU act, from the SPARQL endpoint of Cellar.

In Cellar's ontology, CDM, each is a work of its own that is "based on" the act. The link called
"consolidates" would not do: it leads to the amending acts too.
"""

import json
import re
from dataclasses import dataclass
from datetime import date

import httpx2

from regulations.fetching import celex
from regulations.fetching.addresses import CannotFetch
from regulations.fetching.download import download

SPARQL_PATH = "/webapi/rdf/sparql"

_NUMBER = re.compile(r"0\d{4}[A-Z]{1,2}(?:\d{3,5}|/TXT)(?:\(\d\d\))?-(\d{8})", re.ASCII)
_BASED_ON = "cdm:act_consolidated_based_on_resource_legal"
# Cellar's numbers are typed, and one without its type matches nothing.
_QUERY = """\
PREFIX cdm: <http://publications.europa.eu/ontology/cdm#>
PREFIX xsd: <http://www.w3.org/2001/XMLSchema#>
SELECT DISTINCT ?celex WHERE {{
  {given} cdm:resource_legal_id_celex "{number}"^^xsd:string .
  ?version {based_on} ?act ; cdm:resource_legal_id_celex ?celex .
}}"""


@dataclass(frozen=True, order=True)
class Version:
    # The day from which the last amendment in it applies, which may be yet to come.
    day: date
    number: str


def version_named(number: str) -> Version | None:
    """None unless it is a consolidated version's number, such as 02016R0679-20160504."""
    match = _NUMBER.fullmatch(number)
    try:
        return Version(date.fromisoformat(match[1]), number) if match else None
    except ValueError:
        return None


async def versions_of(act: celex.Act) -> list[Version]:
    """Oldest first, in whatever languages. `act` may itself be one of them."""
    is_consolidated = version_named(act.number) is not None
    # Such a number does not say which sector its act is in, so Cellar is asked for the act.
    given = f"?given {_BASED_ON} ?act ;" if is_consolidated else "?act"
    query = _QUERY.format(given=given, number=act.number, based_on=_BASED_ON)
    address = httpx2.URL(celex.CELLAR).copy_with(path=SPARQL_PATH, params={"query": query})
    headers = {"Accept": "application/sparql-results+json"}
    reply = await download(str(address), headers, keep_scheme=True)
    try:
        rows = json.loads(reply.data)["results"]["bindings"]
        versions = {version_named(row["celex"]["value"]) for row in rows}
    except (ValueError, LookupError, TypeError, RecursionError):
        raise CannotFetch("the Publications Office answered with something else") from None
    if is_consolidated and not rows:
        raise CannotFetch("the Publications Office lists none, not even that one")
    return sorted(filter(None, versions))
