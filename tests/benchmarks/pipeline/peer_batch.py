"""Runs in quiz-gen's own environment: peer_batch.py BASE_URL CHUNKS_FILE RESULT_FILE"""

import json
import sys
import time
from pathlib import Path

from quiz_gen import __version__
from quiz_gen.agents.config import AgentConfig
from quiz_gen.agents.workflow import QuizGenerationWorkflow

base_url, chunks_file, result_file = sys.argv[1:]
roles = ("conceptual", "practical", "validator", "refiner", "judge")
providers = {f"{role}_provider": "openai" for role in roles}
config = AgentConfig(openai_api_key="any", openai_api_base=base_url, verbose=False, **providers)
workflow = QuizGenerationWorkflow(config)
first, *sample = json.loads(Path(chunks_file).read_text(encoding="utf-8"))
workflow.run(first)

started = time.perf_counter()
results = workflow.run_batch(sample, save_output=False)
outcome = {
    "version": __version__,
    "seconds": time.perf_counter() - started,
    "questions": sum(len(result["final_questions"]) for result in results),
    "errors": [error for result in results for error in result["errors"]],
}
Path(result_file).write_text(json.dumps(outcome), encoding="utf-8")
