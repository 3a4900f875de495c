"""LangSmith, against a stand-in on this machine."""

import os

import pytest
from langsmith import utils

from generation import tracing
from generation.config import AgentConfig
from generation.workflow import QuizGenerationWorkflow
from regulations.parsing import parse_file
from tests.quizsite.security.support import langsmith_stand_in
from tests.support.laws import SAMPLE
from tests.support.site import wait_for
from tests.support.work import PRICED_MODEL, generate


@pytest.fixture
def langsmith(monkeypatch):
    with langsmith_stand_in() as server:
        monkeypatch.setattr(os, "environ", os.environ.copy())
        os.environ.update(LANGSMITH_ENDPOINT=server.url, LANGSMITH_API_KEY="lsv2-canary-0123")
        # The client that LangGraph would use by itself keeps the address that it first saw.
        monkeypatch.setattr("langsmith.run_trees._CLIENT", None)
        for cached in (utils.get_env_var, tracing._client):
            cached.cache_clear()
        yield server
        for cached in (utils.get_env_var, tracing._client):
            cached.cache_clear()


def trace_in(langsmith):
    return wait_for(lambda: "judge" in (sent := "".join(langsmith.received)) and sent, "the trace")


@pytest.mark.parametrize("name", ["LANGSMITH_TRACING", "LANGCHAIN_TRACING_V2", "LANGCHAIN_TRACING"])
def test_langsmiths_own_switches_send_nothing(langsmith, edition, modelserver, name):
    from langchain_core.tracers.langchain import wait_for_all_tracers

    os.environ[name] = "true"
    run = generate(edition, "Article 8")
    wait_for_all_tracers()

    assert (run.status, langsmith.received) == ("completed", [])


def test_a_trace_is_named_by_its_run_and_job(langsmith, edition, modelserver):
    os.environ["QUIZSITE_LANGSMITH"] = "true"
    run = generate(edition, "Article 8")

    sent = trace_in(langsmith)
    assert f'"run {run.uid} job {run.jobs.get().ordinal}: Article 8"' in sent
    assert "72 hours" in sent
    assert "test-key" not in sent


def test_a_trace_holds_no_key_that_was_given_in_python(langsmith, modelserver):
    os.environ["QUIZSITE_LANGSMITH"] = "true"
    config = AgentConfig(
        model=PRICED_MODEL,
        profile="fast",
        openai_api_key="sk-canary-in-use",
        cohere_api_key="canary-not-in-use",
        local_api_base="http://me:canary-word@127.0.0.1/v1",
    )
    chunk = next(chunk for chunk in parse_file(SAMPLE) if chunk["label"] == "Article 8")
    result = QuizGenerationWorkflow(config).run(chunk, "A note with sk-canary-in-use in it.")

    sent = trace_in(langsmith)
    assert result["questions"]
    assert "A note with [hidden] in it." in sent
    assert "canary" not in sent


def test_with_no_langsmith_key_the_run_waits_and_says_why(langsmith, edition, modelserver):
    os.environ.update(QUIZSITE_LANGSMITH="true", LANGSMITH_API_KEY="")
    run = generate(edition, "Article 8")

    assert (run.status, modelserver.calls, langsmith.received) == ("paused", [], [])
    assert "set LANGSMITH_API_KEY" in str(vars(run))
