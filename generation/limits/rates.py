"""The requests and tokens a minute that an operator allows for each provider."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass

from generation import environment
from generation.environment import ConfigError
from generation.providers.registry import PROVIDERS

_VARIABLE = re.compile(r"QUIZSITE_(?:(\w+)_)?(REQUESTS|TOKENS)_PER_MINUTE")


@dataclass(frozen=True)
class Rates:
    """For one minute. 0 is no limit."""

    requests: int = 0
    tokens: int = 0

    def __bool__(self) -> bool:
        return bool(self.requests or self.tokens)

    def share_of(self, tokens: int) -> float:
        """How much of the minute's allowance one call takes."""
        return max(
            1 / self.requests if self.requests else 0, tokens / self.tokens if self.tokens else 0
        )


def variable(provider: str, unit: str) -> str:
    return f"QUIZSITE_{provider}_{unit}_PER_MINUTE".upper()


def by_provider(requests: Mapping[str, int], tokens: Mapping[str, int]) -> dict[str, Rates]:
    """Those that are given, and the environment's for the rest."""
    _check_variables()
    for provider, limit in (*requests.items(), *tokens.items()):
        if provider not in PROVIDERS:
            known = ", ".join(PROVIDERS)
            raise ConfigError(f"Unknown provider {provider!r} in a limit; use one of {known}.")
        if not isinstance(limit, int) or limit < 0:
            raise ConfigError(f"The limit for {provider} is {limit!r}; use a whole number.")

    def of(provider: str, given: Mapping[str, int], unit: str) -> int:
        if provider in given:
            return given[provider]
        return environment.number(variable(provider, unit), 0, allow_zero=True)

    return {
        name: Rates(of(name, requests, "requests"), of(name, tokens, "tokens"))
        for name in PROVIDERS
    }


def _check_variables() -> None:
    """A limit under a wrong name would silently be no limit."""
    for name in list(os.environ):
        match = _VARIABLE.fullmatch(name)
        if match and (match[1] or "").lower() not in PROVIDERS and environment.text(name):
            raise ConfigError(
                f"{name} names no provider. Write {variable('PROVIDER', match[2])}, "
                f"with one of {', '.join(PROVIDERS).upper()}."
            )
