"""A run's configuration and brief: the environment, the editors' settings, and the request."""

from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.utils.translation import gettext

from generation.brief import BUILT_IN_FOCUSES, Brief
from generation.config import THRESHOLDS, AgentConfig
from generation.models import ModelConfiguration, PipelineSettings, WriterFocus
from generation.providers.prices import check_price_overrides
from generation.questions.types import DEFAULT_TYPE
from regulations.language import name_of
from regulations.models import Edition
from regulations.refusals import Refused


def site_config(
    model: str | None = None,
    profile: str | None = None,
    configuration: str | None = None,
    **roles: Any,
) -> AgentConfig:
    """The models that are asked for; or else the default configuration's, or the environment's."""
    named = chosen_configuration(model, configuration)
    if not (model or roles) and (named := named or ModelConfiguration.default()):
        roles = named.arguments()
    try:
        check_price_overrides()
    except ValueError as error:
        raise Refused(str(error)) from None
    chosen = PipelineSettings.current()
    names = ("max_rounds", "min_validation_score", "web_search", *THRESHOLDS)
    return AgentConfig(
        model=model or None,
        profile=profile or AgentConfig.profile,
        auto_accept_valid=settings.AUTO_ACCEPT_VALID,
        **{name: getattr(chosen, name) for name in names},
        **roles,
    )


def chosen_configuration(model: str | None, name: str | None) -> ModelConfiguration | None:
    if not name:
        return None
    if model:
        raise Refused(gettext("Choose a model or a configuration, not both."))
    known = list(ModelConfiguration.objects.all())
    for each in known:
        if each.name.casefold() == name.strip().casefold():
            return each
    names = ", ".join(repr(each.name) for each in known)
    problem = (
        gettext("There is no model configuration %(name)s; use %(names)s.")
        if known
        else gettext("There is no model configuration %(name)s; an editor adds one in the admin.")
    )
    raise Refused(problem % {"name": repr(name[:60]), "names": names})


def site_brief(*, focuses: Sequence[str] = (), instructions: str = "", **wishes: Any) -> Brief:
    added = list(WriterFocus.objects.all())
    known = BUILT_IN_FOCUSES | {focus.name: focus.instructions for focus in added}
    names = focuses or [*BUILT_IN_FOCUSES, *(focus.name for focus in added if focus.is_default)]
    if unknown := [name for name in names if name not in known]:
        raise Refused(
            gettext("There is no writer focus %(name)s; use %(names)s.")
            % {"name": repr(unknown[0]), "names": ", ".join(known)}
        )
    return Brief(
        focuses={name: known[name] for name in names},
        instructions=f"{PipelineSettings.current().house_instructions}\n{instructions}",
        **{name: value for name, value in wishes.items() if value},
    )


def check_can_write(edition: Edition, config: AgentConfig, brief: Brief) -> None:
    if problem := config.missing_setup():
        raise Refused(problem)
    if not config.is_rule_based:
        return
    advice = gettext("Set a provider's key, such as OPENAI_API_KEY, to write with a model.")
    if other := {edition.language, brief.language or "en"} - {"en"}:
        raise Refused(
            gettext("The rule-based writer knows English only, not %(language)s. %(advice)s")
            % {"language": name_of(other.pop()), "advice": advice}
        )
    if brief.types != (DEFAULT_TYPE,):
        raise Refused(
            gettext("The rule-based writer writes multiple choice only. %(advice)s")
            % {"advice": advice}
        )
