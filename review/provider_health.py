"""Each provider's keys and models: how they are set up, and whether they answer."""

import math
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

from django.utils.text import get_text_list
from django.utils.translation import gettext, ngettext

from generation import environment
from generation.config import AgentConfig, models_in, parse_fallback
from generation.drafts import RULES
from generation.limits.ledger import Ledger
from generation.limits.rates import Rates
from generation.model_choice import ModelChoice
from generation.models import ModelConfiguration
from generation.providers.base import Endpoint
from generation.providers.probe import problem_with
from generation.providers.registry import PROVIDERS
from generation.runs.stored_limiter import all_ledgers
from review.words import grouped

_CALLS_AT_ONCE = 8


@dataclass(frozen=True)
class Provider:
    endpoint: Endpoint
    # Each model's name, and what uses it.
    models: dict[str, list[str]]
    rates: Rates
    ledger: Ledger

    @property
    def name(self) -> str:
        return self.endpoint.provider

    @property
    def is_set_up(self) -> bool:
        needs_key = PROVIDERS[self.name].needs_key
        return bool(self.endpoint.api_keys if needs_key else self.endpoint.base_url)

    @property
    def set_up(self) -> str:
        """Names the variables and never their values, since an address can hold a key too."""
        info, keys = PROVIDERS[self.name], self.endpoint.api_keys
        if not self.is_set_up:
            needed = info.key_variables[0] if info.needs_key else info.base_url_variable
            return gettext("%(variable)s is unset") % {"variable": needed}
        variable = next(filter(environment.text, info.key_variables), "")
        parts = []
        if keys:
            parts.append(
                ngettext(
                    "%(count)s key in %(variable)s", "%(count)s keys in %(variable)s", len(keys)
                )
                % {"count": grouped(len(keys)), "variable": variable}
            )
        if self.endpoint.base_url:
            parts.append(
                gettext("an address in %(variable)s") % {"variable": info.base_url_variable}
            )
        return _both(parts)

    @property
    def limits(self) -> str:
        """This process's settings, and what all workers have used of them."""
        allowed = (self.rates.requests, self.rates.tokens)
        wordings = (
            gettext("%(used)s of %(limit)s requests"),
            gettext("%(used)s of %(limit)s tokens"),
        )
        amounts = zip(self.ledger.used(time.time()), allowed, wordings, strict=True)
        parts = [
            words % {"used": grouped(used), "limit": grouped(limit)}
            for used, limit, words in amounts
            if limit
        ]
        return gettext("%(amounts)s a minute in use") % {"amounts": _both(parts)} if parts else ""

    @property
    def backing_off(self) -> str:
        now = time.time()
        at_once, wait = self.ledger.calls_at_once(now), math.ceil(self.ledger.held_until - now)
        parts = []
        if wait > 0:
            parts.append(
                ngettext("no calls for %(count)s second", "no calls for %(count)s seconds", wait)
                % {"count": grouped(wait)}
            )
        if at_once:
            parts.append(
                ngettext("%(count)s call at once", "%(count)s calls at once", at_once)
                % {"count": grouped(at_once)}
            )
        if len(parts) == 2:
            parts = [
                gettext("%(first)s, then %(second)s") % {"first": parts[0], "second": parts[1]}
            ]
        return gettext("backing off after a 429: %(how)s") % {"how": parts[0]} if parts else ""

    def test(self) -> list[tuple[bool, str]]:
        """Calls each model with each key. Gives whether each call worked, and a sentence on it."""
        keys = range(max(1, len(self.endpoint.api_keys)))
        pairs = [(model, key) for model in self.models for key in keys]
        with ThreadPoolExecutor(_CALLS_AT_ONCE) as pool:
            problems = list(pool.map(lambda pair: self._call(*pair), pairs))
        answered = gettext("it answered.")
        return [
            (not problem, f"{self._name(*pair)}: {problem or answered}")
            for pair, problem in zip(pairs, problems, strict=True)
        ]

    def _call(self, model: str, key: int) -> str | None:
        keys = self.endpoint.api_keys
        return problem_with(replace(self.endpoint, api_keys=keys[key : key + 1]), model)

    def _name(self, model: str, key: int) -> str:
        if (total := len(self.endpoint.api_keys)) <= 1:
            return model
        return gettext("%(model)s, with key %(number)s of %(total)s") % {
            "model": model,
            "number": key + 1,
            "total": total,
        }


def _both(parts: list[str]) -> str:
    return get_text_list(list(parts), gettext("and"))


def providers(default: AgentConfig | None) -> list[Provider]:
    """`default` is what a run gets when it names no model, if that can be worked out."""
    used = models_in(default.frozen()) if default else []
    uses = [
        (model, (default and default.configuration) or gettext("the default")) for model in used
    ]
    for each in ModelConfiguration.objects.all():
        fallbacks = filter(parse_fallback, each.fallbacks().values())
        named = dict.fromkeys([*each.by_role().values(), *fallbacks])
        uses += [(model, each.name) for model in named]
    # No model is chosen here, so that a wrong QUIZSITE_MODEL does not hide the keys.
    config = AgentConfig(model=RULES)
    ledgers = all_ledgers()
    found = {
        name: Provider(config.endpoint(name), {}, config.rates_for(name), ledgers[name])
        for name in PROVIDERS
    }
    for name, user in dict.fromkeys(uses):
        if (choice := ModelChoice.parse(name)).is_model:
            found[choice.provider].models.setdefault(choice.model, []).append(user)
    for choice in map(ModelChoice.parse, config.keyed_models()):
        if not found[choice.provider].models:
            found[choice.provider].models[choice.model] = []
    return list(found.values())
