"""Puts a call's place in the graph, such as `2-practical/1/validator`, into words."""

from dataclasses import dataclass


@dataclass(frozen=True)
class StepName:
    agent: str
    # Both count from 1. The judge reads all of a job's questions, so it has neither.
    question: int | None
    draft: int | None

    def __str__(self) -> str:
        places = [f"question {self.question}"] if self.question else []
        places += [f"draft {self.draft}"] if self.draft and self.draft > 1 else []
        return ", ".join([self.agent, *places])


def name_of(step: str, role: str) -> StepName:
    *path, agent = step.split("/")
    question, draft = (path[0].partition("-")[0], path[-1]) if path else ("", "")
    agent = f"{role} writer" if agent == "writer" else agent
    return StepName(agent.replace("_", " ").capitalize(), _number(question), _number(draft))


def _number(text: str) -> int | None:
    return int(text) if text.isdecimal() else None
