"""Each setting's effect."""

import json
import subprocess
import sys

import pytest

from generation.config import ROLES, AgentConfig
from generation.environment import ConfigError
from generation.limits import attempts
from generation.providers.registry import PROVIDERS
from generation.workflow import QuizGenerationWorkflow
from regulations.parsing import parse_file
from tests.modelserver import Fault
from tests.support.laws import SAMPLE, chunk
from tests.support.replies import NOTHING, by_role, eliminating, in_turn, roles, validation


def run(**settings):
    return QuizGenerationWorkflow(AgentConfig(**{"model": "local:test"} | settings)).run(chunk())


def needing_every_role():
    return by_role(
        validator=in_turn(lambda call: validation(call, "question_clear")), lazy_student=eliminating
    )


def models(**settings):
    return AgentConfig(**settings).frozen()["models"]


@pytest.fixture
def waits(monkeypatch):
    asked = []
    monkeypatch.setattr(attempts, "pause", lambda seconds, check: asked.append(seconds))
    return asked


def test_with_no_key_every_role_is_rule_based():
    assert set(models().values()) == {"rules"}


def test_one_key_serves_every_role(monkeypatch):
    monkeypatch.setenv("GOOGLE_API_KEY", "k")

    assert {name.partition(":")[0] for name in models().values()} == {"google"}


def test_with_two_keys_the_critics_are_on_the_other_provider():
    chosen = models(openai_api_key="k", cohere_api_key="k")

    assert {role for role in ROLES if chosen[role].startswith("openai")} == {
        "conceptual",
        "practical",
        "refiner",
    }
    assert {chosen[role].partition(":")[0] for role in ROLES} == {"openai", "cohere"}


def test_an_argument_beats_a_roles_variable_which_beats_the_general_one(monkeypatch):
    monkeypatch.setenv("QUIZSITE_MODEL", "local:all:7b")
    monkeypatch.setenv("QUIZSITE_MODEL_JUDGE", "local:judge")

    assert [models()[role] for role in ("practical", "judge")] == ["local:all:7b", "local:judge"]
    assert models(judge_provider="local", judge_model="mine")["judge"] == "local:mine"


def test_settings_come_from_an_env_file_too(monkeypatch, tmp_path):
    (tmp_path / ".env").write_text('\ufeffQUIZSITE_MODEL="local:file" # mine\r\n', encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("QUIZSITE_MODEL", "")
    monkeypatch.delenv("QUIZSITE_MODEL")

    assert models()["judge"] == "local:file"


@pytest.mark.parametrize("role", ROLES)
def test_each_role_can_have_its_own_provider_and_model(modelserver, role):
    modelserver.script = needing_every_role()
    run(**{f"{role}_provider": "openai", f"{role}_model": "special"})

    assert {(c.role, c.provider) for c in modelserver.calls if c.model == "special"} == {
        (role, "openai")
    }


@pytest.mark.parametrize("provider", PROVIDERS)
def test_each_provider_runs_the_whole_graph_with_its_key_and_address(modelserver, provider):
    modelserver.script = needing_every_role()
    address = modelserver.environment(provider)[PROVIDERS[provider].base_url_variable]
    result = run(
        model=f"{provider}:m", **{f"{provider}_api_key": "mine", f"{provider}_api_base": address}
    )

    assert (len(result["questions"]), result["errors"]) == (2, [])
    assert set(roles(modelserver)) == set(ROLES)
    assert {(call.provider, call.api_key) for call in modelserver.calls} == {(provider, "mine")}


def test_output_caps_reach_the_provider(modelserver):
    anthropic = {"anthropic_api_key": "k", "anthropic_api_base": modelserver.url}
    run(judge_provider="anthropic", anthropic_max_tokens=777, max_output_tokens=555, **anthropic)

    assert {(c.provider, c.body["max_tokens"]) for c in modelserver.calls} == {
        ("anthropic", 777),
        ("local", 555),
    }


@pytest.mark.parametrize(("minimum", "kept"), [(7, 2), (8, 0)])
def test_min_validation_score(modelserver, minimum, kept):
    modelserver.script = by_role(validator=lambda call: validation(call, score=7))

    assert len(run(min_validation_score=minimum)["questions"]) == kept


@pytest.mark.parametrize(("strict", "kept"), [(True, 0), (False, 2)])
def test_strict_validation(modelserver, strict, kept):
    modelserver.script = by_role(validator=lambda call: validation(call, "question_clear"))

    assert len(run(strict_validation=strict)["questions"]) == kept


@pytest.mark.parametrize(("on", "status"), [(False, "pending"), (True, "accepted")])
def test_auto_accept_valid(modelserver, on, status):
    assert {question["status"] for question in run(auto_accept_valid=on)["questions"]} == {status}


@pytest.mark.parametrize("rounds", [0, 3])
def test_max_rounds(modelserver, rounds):
    modelserver.script = by_role(
        practical=NOTHING, validator=lambda call: validation(call, score=1)
    )
    run(max_rounds=rounds)

    assert roles(modelserver).count("refiner") == rounds


@pytest.mark.parametrize("retries", [0, 2])
def test_max_retries(modelserver, retries):
    modelserver.script = by_role(judge=Fault.status(503))

    assert "503" in run(max_retries=retries)["errors"][0]
    assert roles(modelserver).count("judge") == retries + 1


def test_retry_delay_doubles(modelserver, waits):
    modelserver.script = by_role(judge=in_turn(*[Fault.status(500)] * 3))

    assert run(retry_delay=2)["errors"] == []
    assert [1 <= wait / base <= 1.25 for wait, base in zip(waits, (2, 4, 8), strict=True)] == [
        True
    ] * 3


def test_a_wait_of_hours_is_reported_and_not_sat_out(modelserver, waits):
    modelserver.script = by_role(judge=Fault.status(429, retry_after=7200))

    assert "120 minutes" in run()["errors"][0]
    assert waits == []


def test_a_call_that_outlasts_the_timeout_is_tried_again(modelserver):
    modelserver.script = by_role(judge=in_turn(Fault.hang(60)))

    assert run(timeout=2)["errors"] == []
    assert roles(modelserver).count("judge") >= 2


@pytest.mark.parametrize("intermediate", [True, False])
def test_a_batch_saves_one_file_each_and_overwrites_none(modelserver, tmp_path, intermediate):
    folder = tmp_path / "out"
    config = AgentConfig(
        model="local:test", output_directory=str(folder), save_intermediate_results=intermediate
    )
    chunks = [chunk(number="5", kind="recital"), chunk(number="5")]
    for _ in range(2):
        results = QuizGenerationWorkflow(config).run_batch(chunks, save_output=True)

    assert {path.stem for path in folder.iterdir()} == {
        "recital_5",
        "article_5",
        "recital_5-2",
        "article_5-2",
    }
    assert json.loads((folder / "article_5-2.json").read_text("utf-8")) == results[1]
    assert [result["chunk"] for result in results] == chunks
    assert ("intermediate_results" in results[0]) is intermediate


def test_a_bad_key_stops_a_batch_from_calling_on(modelserver):
    modelserver.script = lambda call: Fault.bad_key()
    workflow = QuizGenerationWorkflow(AgentConfig(model="openai"))
    results = workflow.run_batch([chunk()] * 5, save_output=False, concurrency=1)

    assert len(modelserver.calls) <= 2
    assert all("OPENAI_API_KEY" in result["errors"][0] for result in results)


def test_rule_based_questions_are_never_accepted_automatically():
    workflow = QuizGenerationWorkflow(AgentConfig(auto_accept_valid=True))
    results = workflow.run_batch(parse_file(SAMPLE), save_output=False)
    questions = [question for result in results for question in result["questions"]]

    assert {(q["status"], q["generator"], q["model"]) for q in questions} == {
        ("pending", "rules", "rules")
    }
    for question in questions:
        not_run = [f["check"] for f in question["findings"] if f["status"] == "not_run"]
        assert not_run == ["validator", "fact_checker", "lazy_student", "judge"]
    assert not any(result["all_valid"] for result in results)


def test_keys_are_neither_shown_nor_frozen():
    config = AgentConfig(openai_api_key="sk-secret")

    assert "sk-secret" not in repr(config) + json.dumps(config.frozen())


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"model": "gpt-6"}, "Unknown provider 'gpt-6'"),
        ({"model": "local"}, "Name the model"),
        ({"profile": "slow"}, "Unknown profile"),
        ({"judge_model": "m"}, "judge_provider"),
        ({"max_retries": -1}, "negative"),
    ],
)
def test_a_bad_setting_names_its_cause(settings, cause):
    with pytest.raises(ConfigError, match=cause):
        AgentConfig(**settings)


def test_the_python_api_works_without_django(embedded_site):
    program = (
        "import sys\n"
        "from generation.config import AgentConfig\n"
        "from generation.workflow import QuizGenerationWorkflow\n"
        "from regulations.parsing import parse_file\n"
        "results = QuizGenerationWorkflow(AgentConfig()).run_batch(parse_file(sys.argv[1]))\n"
        "print(any(result['questions'] for result in results), 'django' in sys.modules)"
    )
    folder = embedded_site.folder
    command = [sys.executable, "-c", program, SAMPLE]
    output = subprocess.check_output(command, cwd=folder, env=embedded_site.env, text=True)

    assert output == "True False\n"
    assert (folder / "data" / "quizzes" / "article_8.json").is_file()
