"""How long a run would take if only its model calls took time."""

import heapq
from collections import Counter, defaultdict

# These wait for the critic before them; all other critics of a wording are asked side by side.
_FOLLOWS = {"grader": "lazy_student", "web_check": "fact_checker"}
_ALONE = ("writer", "refiner")


def depth(steps):
    """The longest chain among one job's calls, each named as in `1-conceptual/2/validator`."""
    stages = defaultdict(lambda: defaultdict(Counter))
    for step in steps:
        if step != "judge":
            branch, *wording, agent = step.split("/")
            stage = (*wording, agent if agent in _ALONE else "critics")
            stages[branch][stage][_FOLLOWS.get(agent, agent)] += 1
    branches = (sum(max(chains.values()) for chains in own.values()) for own in stages.values())
    return max(branches, default=0) + steps.count("judge")


def seconds(jobs, at_once, latency):
    """Each job, in the run's order, starts the moment that a place is free."""
    free_at = [0.0] * at_once
    for steps in jobs:
        heapq.heapreplace(free_at, free_at[0] + depth(steps) * latency)
    return max(free_at)
