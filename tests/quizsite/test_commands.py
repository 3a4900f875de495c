"""The real command, with real Celery workers."""

import json
import signal
import socket
import threading
from collections import Counter

import pytest
from django.core.management import call_command

from generation.environment import ConfigError
from generation.models import AgentRun
from regulations.models import Edition
from regulations.parsing import parse_file
from tests.generation.providers.support import answering
from tests.modelserver import Fault, answers
from tests.support.laws import SAMPLE, SAMPLE_SLUG, chunk
from tests.support.questions import EXAMPLES
from tests.support.site import fetch, wait_for
from tests.support.work import PRICED_MODEL

FIVE = [argument for number in range(3, 8) for argument in ("--only", f"Article {number}")]
# In the default profile, at nine for each passage.
CALLS = 45


@pytest.fixture
def site_with_model(modelserver, site):
    site.env |= modelserver.environment("openai") | {"QUIZSITE_MODEL": PRICED_MODEL}
    return site


def times_asked(server):
    return Counter((call.role, call.prompt) for call in server.calls)


class HeldCall:
    """Keeps the first judge's call on Article 5, the third of five, in flight until released."""

    def __init__(self):
        self.reached, self.released = threading.Event(), threading.Event()

    def __call__(self, call):
        is_target = call.role == "judge" and "Article 5 " in answers.section(call, "source")
        if is_target and not self.reached.is_set():
            self.reached.set()
            self.released.wait(60)


def test_parse_prints_the_act_and_stores_nothing(embedded_site, ai_act):
    counts = Counter(chunk["section_type"] for chunk in embedded_site.json("parse", ai_act))

    assert (counts["recital"], counts["article"], counts["annex"]) == (180, 113, 13)
    assert list(embedded_site.folder.iterdir()) == []


@pytest.mark.once
def test_with_no_key_the_ai_act_fills_the_inbox(site, ai_act):
    result = site.json("generate", ai_act, "--json")
    questions, texts = result["questions"], {c["label"]: c["content"] for c in parse_file(ai_act)}
    evidence = [each for question in questions for each in question["evidence"]]
    keys = Counter(question["correct_answer"] for question in questions)

    assert (result["run"]["status"], result["run"]["calls"]) == ("completed", 0)
    assert len(questions) >= 120
    assert len({each["provision"] for each in evidence if "Article" in each["provision"]}) >= 45
    assert all(question["evidence"] and question["generator"] == "rules" for question in questions)
    assert all(each["quote"] in texts[each["provision"]] for each in evidence)
    assert all(0.18 <= keys[letter] / len(questions) <= 0.32 for letter in "ABCD")
    assert len(site.json("export", "--status", "pending")["questions"]) == len(questions)
    assert site.json("export", "--format", "json") == {"format_version": 1, "questions": []}


# `make bench` runs both profiles on both databases.
@pytest.mark.once
def test_the_whole_act_runs_through_a_worker(site_with_model, modelserver, ai_act):
    done = site_with_model.run("generate", ai_act, "--profile", "fast", "--json")
    result = json.loads(done.stdout)
    run, questions = result["run"], result["questions"]

    assert (run["status"], result["errors"], result["discarded"]) == ("completed", [], [])
    assert run["calls"] == len(modelserver.calls) == 5 * run["jobs_total"]
    assert len({question["question"] for question in questions}) == 2 * run["jobs_total"] > 2 * 113
    assert run["cost_usd"] > 0
    assert f"{run['jobs_total']}/{run['jobs_total']}" in done.stderr


@pytest.mark.once
def test_a_budget_pauses_and_resume_finishes(site_with_model, modelserver):
    site = site_with_model
    estimate = site.json("generate", SAMPLE, *FIVE, "--dry-run", "--json")["estimate"]
    assert (estimate["calls"], modelserver.calls) == (CALLS, [])

    paused = site.json("generate", SAMPLE_SLUG, *FIVE, "--budget", "0.02", "--json", status=1)
    assert (paused["run"]["status"], paused["run"]["calls"]) == ("paused", len(modelserver.calls))

    finished = site.json("resume", "--json")
    assert (finished["run"]["status"], len(finished["questions"])) == ("completed", 10)
    assert list(times_asked(modelserver).values()) == [1] * CALLS


@pytest.mark.once
def test_a_bad_key_pauses_with_advice(site_with_model, modelserver):
    modelserver.script = lambda call: Fault.bad_key()
    done = site_with_model.run("generate", SAMPLE, status=1)

    assert "paused" in done.stdout
    assert "OPENAI_API_KEY" in done.stderr
    assert "quizsite resume" in done.stderr
    assert "test-key" not in done.stderr


@pytest.mark.parametrize(
    "how", [pytest.param(signal.SIGTERM, marks=pytest.mark.once), signal.SIGKILL]
)
def test_an_interrupted_command_is_resumed(site_with_model, modelserver, how):
    modelserver.script = held = HeldCall()
    command = site_with_model.start("generate", SAMPLE, *FIVE, "--concurrency", 1)
    wait_for(held.reached.is_set, "the third article")
    command.send_signal(how)
    if how == signal.SIGTERM:
        wait_for(lambda: "calls in flight" in command.output(), "the pause")
        held.released.set()
    command.wait(60)

    result = site_with_model.json("resume", "--json")
    held.released.set()

    assert (result["run"]["status"], len(result["questions"])) == ("completed", 10)
    assert len(modelserver.calls) == CALLS + (how == signal.SIGKILL)


@pytest.mark.once
def test_a_later_text_is_staged_until_it_is_made_current(site):
    later = site.folder / "later.html"
    later.write_bytes(SAMPLE.read_bytes().replace(b"72 hours", b"48 hours"))
    site.run("ingest", SAMPLE, "--slug", "robots")

    assert "amended: Article 8" in site.run("ingest", later).stdout
    result = site.json("ingest", later, "--make-current", "--json")
    assert (result["slug"], result["created"], result["edition"]["is_current"]) == (
        "robots",
        False,
        True,
    )


@pytest.mark.once
def test_bad_input_gets_one_line_and_status_2(site):
    (site.folder / "empty.html").touch()
    german = "Der Betreiber meldet einen schweren Vorfall unverzüglich der zuständigen Behörde."
    (site.folder / "de.json").write_text(json.dumps([chunk(german, "1")]))
    with socket.create_server(("127.0.0.1", 0)) as taken:
        cases = {
            ("parse", "missing.html"): "no such file",
            ("ingest", "empty.html"): "empty",
            ("generate", "unknown"): "neither a file nor",
            ("generate", SAMPLE, "--only", "Article 99"): "no 'Article 99'",
            ("generate", SAMPLE, "--model", "openai"): "OPENAI_API_KEY",
            ("generate", SAMPLE, "--budget", "lots"): "not an amount",
            ("generate", "de.json"): "English only",
            ("resume",): "no run",
            ("apikey", "create", "nobody"): "no user",
            ("serve", "--port", taken.getsockname()[1]): "already in use",
            ("frobnicate",): "Unknown command",
        }
        for arguments, cause in cases.items():
            done = site.run(*arguments, status=2)
            assert (done.stdout, done.stderr.count("\n")) == ("", 1), arguments
            assert cause in done.stderr, arguments


@pytest.mark.once
@pytest.mark.parametrize("command", ["generate", "demo"])
def test_a_bad_stop_grace_is_refused_before_anything_is_stored(db, monkeypatch, command):
    monkeypatch.setenv("QUIZSITE_STOP_GRACE", "1m")

    with pytest.raises(ConfigError, match="QUIZSITE_STOP_GRACE is '1m'"):
        call_command(command, str(SAMPLE))
    assert (Edition.objects.count(), AgentRun.objects.count()) == (0, 0)


@pytest.mark.once
def test_a_count_of_mixed_types_and_its_quality_report(site_with_model):
    site = site_with_model
    (site.folder / "syllabus.txt").write_text("Week one: reporting")
    wishes = [
        "--types",
        "numerical,true_false",
        "--difficulty",
        "hard",
        "--syllabus",
        "syllabus.txt",
    ]
    result = site.json("generate", SAMPLE, "--count", 8, *wishes, "--json")
    report = site.json("report", "--run", result["run"]["id"], "--json")

    assert (result["run"]["shortfall"], {q["difficulty"] for q in result["questions"]}) == (
        0,
        {"hard"},
    )
    assert report["types"] == {"numerical": 4, "true_false": 4}
    assert report["true_false_keys"] == {"true": 2, "false": 2}


@pytest.mark.once
def test_an_audit_is_fact_checked_by_a_worker_and_adds_nothing(site_with_model):
    site = site_with_model
    question = EXAMPLES["multiple_choice"] | {
        "id": "q1",
        "correct_answer": "A",
        "citation": "Article 8",
    }
    (site.folder / "mine.jsonl").write_text(json.dumps(question))
    site.run("ingest", SAMPLE)

    assert (
        "answered “72 hours”, not “24 hours”"
        in site.run("audit", "mine.jsonl", "--regulation", SAMPLE_SLUG).stdout
    )
    without_model = site.json("audit", "mine.jsonl", "--model", "rules", "--json")
    assert without_model["questions"][0]["flaws"] == ["unordered_options"]
    assert site.json("export", "--status", "all")["questions"] == []


def test_the_health_checks_say_when_word_overlap_serves_alone(embedded_site):
    site = embedded_site
    with answering(404, {"error": "No such model."}) as (hub, _):
        site.env |= {
            "QUIZSITE_EMBEDDINGS": "true",
            "HF_ENDPOINT": hub,
            "XDG_CACHE_HOME": str(site.folder),
        }
        assert "word overlap" in site.run("doctor").stdout.split("note  Duplicates:")[1].lower()
    health = fetch(site.serve("serve", "--no-worker").url + "/healthz")[1]

    assert health["duplicate_check"].startswith("word overlap alone")
