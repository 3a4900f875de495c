"""Times quiz-gen on a sample. Every draft passes, as ours do, which is its quickest path."""

import json
import os
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

from tests.benchmarks.pipeline.meter import metered_server

EVERY_NTH_ARTICLE = 14
_ITS_FIELDS = ("section_type", "number", "title", "content", "hierarchy_path", "metadata")


class PeerRun(NamedTuple):
    version: str
    articles: int
    seconds: float
    questions: int
    call_sizes: list[int]


def measure(python, articles, latency):
    sample = articles[EVERY_NTH_ARTICLE // 2 :: EVERY_NTH_ARTICLE]
    # One more goes first and is not timed, since our worker is warm too.
    chunks = [{name: each[name] for name in _ITS_FIELDS} for each in (articles[0], *sample)]
    with metered_server(_passing_reply) as server, tempfile.TemporaryDirectory() as folder:
        server.latency = latency
        given, result = Path(folder, "chunks.json"), Path(folder, "result.json")
        given.write_text(json.dumps(chunks), encoding="utf-8")
        script = Path(__file__).with_name("peer_batch.py")
        subprocess.run(
            [Path(python).absolute(), "-P", script, f"{server.url}/v1", given, result],
            cwd=folder,
            env={"PATH": os.environ["PATH"]},
            stdout=subprocess.DEVNULL,
            check=True,
        )
        done = json.loads(result.read_text(encoding="utf-8"))
    assert not done["errors"] and done["questions"] == 2 * len(sample), done
    timed = server.sizes[len(server.sizes) // len(chunks) :]
    return PeerRun(done["version"], len(sample), done["seconds"], done["questions"], timed)


def _passing_reply(call):
    if '"checks_passed"' in call.system:
        return {"valid": True, "checks_passed": {}, "score": 10, "issues": [], "warnings": []}
    if '"decision"' in call.system:
        return {"decision": "accept_both", "reasoning": "Accurate, and each tests its own skill."}
    return _QUESTION


_QUESTION = {
    "question": "A firm is about to place a system on the market. What must it do first?",
    "options": dict.fromkeys("ABCD", "Draw up the documents and have them assessed"),
    "correct_answer": "A",
    "explanations": dict.fromkeys("ABCD", "The documents must exist before the system is sold."),
    "difficulty": "medium",
    "focus": "practical",
}
