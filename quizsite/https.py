"""What follows from QUIZSITE_PUBLIC_URL: the address at which a proxy offers the site."""

import re
from dataclasses import dataclass

from generation import environment
from generation.environment import ConfigError

_YEAR = 365 * 24 * 60 * 60
_SHORTEST_SECRET = 32
_ADDRESS = re.compile(r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?/?")
_USUAL_PORTS = {"http": "80", "https": "443"}


@dataclass(frozen=True)
class PublicAddress:
    scheme: str = ""
    host: str = ""
    # Empty for the scheme's usual port, which a browser leaves out of an origin.
    port: str = ""

    @property
    def is_https(self) -> bool:
        return self.scheme == "https"

    @property
    def host_and_port(self) -> str:
        return f"{self.host}:{self.port}" if self.port else self.host

    @property
    def url(self) -> str:
        return f"{self.scheme}://{self.host_and_port}" if self.host else ""


def public_address() -> PublicAddress:
    if not (given := environment.text("QUIZSITE_PUBLIC_URL").lower()):
        return PublicAddress()
    found = _ADDRESS.fullmatch(given)
    if not found or not 0 < int(found[3] or 1) < 2**16:
        raise ConfigError(
            "QUIZSITE_PUBLIC_URL must look like https://quiz.example.org, "
            "in ASCII and with no path or login."
        )
    scheme, host, port = found.groups("")
    address = PublicAddress(scheme, host.removesuffix("."), port * (port != _USUAL_PORTS[scheme]))
    if address.is_https:
        _refuse_unsafe_settings()
    return address


def allowed_hosts(address: PublicAddress) -> list[str]:
    further = environment.text("QUIZSITE_ALLOWED_HOSTS").replace(",", " ").split()
    return ["127.0.0.1", "localhost", "[::1]", *filter(None, [address.host]), *further]


def strict_transport(address: PublicAddress) -> tuple[int, bool, bool]:
    """HSTS: its seconds, whether it covers subdomains, and whether browsers may preload it."""
    choices = {
        "preload": (_YEAR, True, True),
        "subdomains": (_YEAR, True, False),
        "host": (_YEAR, False, False),
        "off": (0, False, False),
    }
    chosen = environment.choice("QUIZSITE_HSTS", choices, "preload")
    return choices[chosen if address.is_https else "off"]


def _refuse_unsafe_settings() -> None:
    if environment.flag("QUIZSITE_DEBUG"):
        raise ConfigError(
            "QUIZSITE_DEBUG would show the site's insides to everyone at QUIZSITE_PUBLIC_URL. "
            "Unset it; QUIZSITE_LOG_LEVEL=debug gives more detail in the log."
        )
    if 0 < len(environment.text("QUIZSITE_SECRET_KEY")) < _SHORTEST_SECRET:
        raise ConfigError(
            "QUIZSITE_SECRET_KEY is short enough to guess. "
            "Use 50 random characters or more, as from `openssl rand -hex 32`."
        )
