"""What goes into the graph and what comes out. Importing this does not load LangGraph."""

from collections.abc import Callable
from dataclasses import dataclass

from generation import tracing
from generation.agents.critique import Case
from generation.assignment import Assignment, Order
from generation.calling import Caller
from generation.checks.findings import Finding
from generation.config import AgentConfig
from generation.drafts import Candidate
from generation.rules.writer import RuleWriter
from generation.translation_task import TranslationTask

NO_MODEL = "no model is set for this role."


@dataclass(frozen=True)
class Work:
    assignment: Assignment
    caller: Caller
    # Called only when a writer is rule-based, since it reads the whole regulation.
    rule_writer: Callable[[], RuleWriter]

    @property
    def config(self) -> AgentConfig:
        return self.caller.config

    def has_model(self, role: str) -> bool:
        return self.config.model_for(role).is_model


@dataclass(frozen=True)
class Result:
    candidates: tuple[Candidate, ...] = ()
    # Writers that failed while another went on.
    errors: tuple[str, ...] = ()
    failed_orders: tuple[Order, ...] = ()
    # Why a writer chose to write nothing.
    skips: tuple[str, ...] = ()


@dataclass(frozen=True)
class TranslationWork:
    task: TranslationTask
    caller: Caller


@dataclass(frozen=True)
class Translation:
    candidate: Candidate
    # Whether it stands on the official text in its own language.
    is_official: bool


def run_graph(work: Work) -> Result:
    """Raises `CallFailed` if the passage cannot be done, `SetupError` or `Interrupted` to stop."""
    from generation.graph import passage_graph

    with tracing.traced(work.assignment.passage.chunk.label):
        return passage_graph.run(work)


def run_audit(case: Case) -> list[Finding]:
    from generation.graph import audit_graph

    with tracing.traced("audit"):
        return audit_graph.run(case)


def run_translation(work: TranslationWork) -> Translation:
    from generation.graph import translation_graph

    with tracing.traced("translation"):
        return translation_graph.run(work)
