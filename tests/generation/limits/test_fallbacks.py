"""When a role's fallback model answers, and how that is recorded."""

from decimal import Decimal

import pytest
from django.urls import reverse

from generation.calling import CallFailed
from generation.config import AgentConfig
from generation.environment import ConfigError
from generation.limits import standing
from generation.models import AgentCall, ModelConfiguration, QuestionDraft
from generation.providers.base import SetupError, Usage
from generation.providers.prices import cost_of
from generation.runs import control
from generation.runs.budget import Budget
from generation.runs.reworking import start_improvement
from generation.runs.selection import select_chunks
from generation.runs.site_setup import site_config
from generation.runs.starting import start_run
from quizsite.terminal.run_command import summary
from regulations.refusals import Refused
from review.insights.costs import costs
from review.insights.scope import Scope
from review.record.calls import calls_by_revision
from tests.generation.limits.support import FINE, ask, models_asked
from tests.modelserver import Fault
from tests.support.work import generate, start, work

SECOND = {"fallback_model": "local:second"}
CHEAP = "openai:gpt-6-luna"


def first_fails(fault):
    return lambda call: fault if call.model == "first" else FINE


@pytest.mark.parametrize(
    ("fault", "attempts"),
    [
        (Fault.status(503), 5),
        (Fault.retired_model(), 1),
        (Fault.spent_quota(), 1),
        (Fault.status(429, retry_after=7200), 1),
    ],
)
def test_once_a_model_is_down_calls_go_straight_to_the_fallback(
    modelserver, monkeypatch, fault, attempts
):
    monkeypatch.setattr(standing, "PROBE_SECONDS", 3600)
    modelserver.script = first_fails(fault)

    assert [ask(**SECOND), ask(**SECOND)] == ["local:second"] * 2
    assert models_asked(modelserver) == ["first"] * attempts + ["second"] * 2


def test_one_attempt_now_and_then_finds_that_the_model_is_back(modelserver, monkeypatch):
    monkeypatch.setattr(standing, "PROBE_SECONDS", 0)
    modelserver.script = first_fails(Fault.status(503))
    ask(**SECOND)
    modelserver.calls.clear()
    ask(**SECOND)
    modelserver.script = lambda call: FINE
    ask(**SECOND)
    monkeypatch.setattr(standing, "PROBE_SECONDS", 3600)
    ask(**SECOND)

    assert models_asked(modelserver) == ["first", "second", "first", "first"]


def test_a_rejected_request_falls_back_alone(modelserver):
    modelserver.script = first_fails(Fault.status(400))
    assert ask(**SECOND) == "local:second"
    modelserver.script = lambda call: FINE
    assert ask(**SECOND) == "local:first"


@pytest.mark.parametrize(
    ("second", "ending"), [(Fault.spent_quota(), SetupError), (Fault.status(500), CallFailed)]
)
def test_when_both_fail_the_reason_names_both(modelserver, second, ending):
    modelserver.script = lambda call: Fault.retired_model() if call.model == "first" else second

    with pytest.raises(ending, match=r"may be retired.* Its fallback local:second failed too"):
        ask(**SECOND)


def test_a_fallback_that_cannot_search_is_not_asked_to(modelserver):
    modelserver.script = first_fails(Fault.status(500))

    with pytest.raises(CallFailed, match="HTTP 500") as failure:
        ask(model="openai:first", web_search=True, **SECOND)
    assert "fallback" not in str(failure.value)


def test_the_most_particular_setting_wins_and_is_frozen(monkeypatch):
    monkeypatch.setenv("QUIZSITE_FALLBACK_MODEL", "local:all")
    monkeypatch.setenv("QUIZSITE_FALLBACK_MODEL_JUDGE", "local:wise")
    monkeypatch.setenv("QUIZSITE_FALLBACK_MODEL_REFINER", "none")
    config = AgentConfig(model="local:m", profile="fast", fallback_models={"practical": "local:m"})
    frozen = config.frozen()
    monkeypatch.setenv("QUIZSITE_FALLBACK_MODEL", "local:later")

    assert frozen["fallbacks"] == {
        "conceptual": "local:all",
        "validator": "local:all",
        "judge": "local:wise",
    }
    assert AgentConfig.from_frozen(frozen).frozen() == frozen
    del frozen["fallbacks"]
    assert AgentConfig.from_frozen(frozen).fallback_for("judge") is None
    assert AgentConfig(model="rules").frozen()["fallbacks"] == {}


def test_a_fallback_that_cannot_work_is_refused_at_the_start(modelserver):
    config = AgentConfig(model="local:m", fallback_model="cohere")

    assert "a fallback, needs a key: set COHERE_API_KEY" in config.missing_setup()
    with pytest.raises(ConfigError, match="must be a model"):
        AgentConfig(fallback_model="rules")
    with pytest.raises(ConfigError, match="Unknown role 'jduge'"):
        AgentConfig(fallback_models={"jduge": "openai"})


@pytest.mark.parametrize("name", ["QUIZSITE_FALLBACK_MODEL_WRITER", "QUIZSITE_MODEL_judge"])
def test_a_variable_for_an_unknown_role_is_refused(monkeypatch, name):
    monkeypatch.setenv("QUIZSITE_MODEL_FACT_CHECKER", "local:m")
    monkeypatch.setenv(name, "")
    assert AgentConfig(profile="fast").is_rule_based
    monkeypatch.setenv(name, "local:m")

    with pytest.raises(ConfigError, match=f"{name} names no role.*CONCEPTUAL, .*, JUDGE"):
        AgentConfig()


@pytest.mark.once
def test_the_record_and_the_cost_say_which_model_answered(
    edition, modelserver, monkeypatch, admin_client
):
    monkeypatch.setenv("QUIZSITE_FALLBACK_MODEL", CHEAP)
    modelserver.script = lambda call: None if "luna" in call.model else Fault.retired_model()
    run = generate(edition, "Article 8")
    record = calls_by_revision(list(run.jobs.values_list("pk", flat=True)))

    assert (run.status, run.calls) == ("completed", 5)
    assert set(AgentCall.objects.filter(outcome="ok").values_list("model", flat=True)) == {CHEAP}
    assert {question.latest.model for question in QuestionDraft.objects.all()} == {CHEAP}
    assert {call["model"] for calls in record.values() for call in calls} == {CHEAP}
    at_its_price = cost_of(*CHEAP.split(":"), Usage(run.input_tokens, run.output_tokens))
    assert run.cost_usd == pytest.approx(at_its_price)
    assert [(cost.model, cost.drafts) for cost in costs(Scope())] == [(CHEAP, 2)]
    assert "Fallbacks" in admin_client.get(reverse("review:run", args=[run.uid])).text
    assert f"the fallback {CHEAP} answered 5 calls" in summary(run)


@pytest.mark.once
def test_a_fallback_that_was_switched_off_stays_off(edition, modelserver, monkeypatch, reviewer):
    ModelConfiguration.objects.create(name="Own", fallback="local:m", every_role_fallback="none")
    run = start_run(select_chunks(edition, ["Article 8"]), site_config(None, "fast", "Own"))
    control.pause(run.pk, "")
    monkeypatch.setenv("QUIZSITE_FALLBACK_MODEL", CHEAP)

    assert control.resume(run.pk).config["fallbacks"] == {}
    work()
    question = QuestionDraft.objects.first()
    job = start_improvement(question, question.latest.chunk, [], "Shorter.", reviewer)
    assert (job.run.config["models"]["refiner"], job.run.config["fallbacks"]) == ("local:m", {})


@pytest.mark.once
def test_a_budget_in_dollars_needs_the_price_of_a_fallback(edition, modelserver, monkeypatch):
    budget = Budget(Decimal(1))
    run = start(edition, "Article 8", budget=budget)
    control.pause(run.pk, "")
    monkeypatch.setenv("QUIZSITE_FALLBACK_MODEL_JUDGE", "local:second")

    with pytest.raises(Refused, match="local:second has no known price"):
        start(edition, "Article 8", budget=budget)
    with pytest.raises(Refused, match="local:second has no known price"):
        control.resume(run.pk)
    run = control.resume(run.pk, budget=Budget(tokens=10**6))
    assert run.config["fallbacks"] == {"judge": "local:second"}


@pytest.mark.once
def test_an_editor_names_fallbacks_in_a_configuration(admin_client):
    page = "/admin/generation/modelconfiguration/"
    form = {"name": "Exam", "fallback": "local:m", "every_role_fallback": " Local:second"}

    refused = admin_client.post(f"{page}add/", form | {"judge_fallback": "rules"})
    assert "A fallback must be a model" in refused.text
    admin_client.post(f"{page}add/", form | {"judge_fallback": "None"})
    assert ModelConfiguration.objects.get().judge_fallback == "none"
    config = site_config(configuration="Exam")
    assert str(config.fallback_for("grader")) == "local:second"
    assert config.fallback_for("judge") is None
    assert "fallback for conceptual" in admin_client.get(page).text
