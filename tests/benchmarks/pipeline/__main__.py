"""Times a whole regulation on one worker, beside the ideal and quiz-gen. `make bench` runs it.

It needs Linux, and exits with 1 if a target is missed. docs/performance.md explains the figures.
"""

import argparse
import sys
from pathlib import Path

from regulations.parsing import parse_file
from tests.benchmarks import start_up
from tests.benchmarks.pipeline import ideal, peer
from tests.benchmarks.pipeline.installation import AT_ONCE, installation
from tests.support import needs

LATENCY = 2.0
TIMES_THE_PEER, TIMES_THE_IDEAL = 25, 1.25
CPU_MILLISECONDS, MEGABYTES, FLAT, START_SECONDS = 100, 500, 1.15, 1.2
# The nine further runs are there for memory, which more waiting would not change.
QUICK_LATENCY = 0.2

missed = []


def show(name, figures, holds=True):
    print(f"  {name:<30}{figures}{'' if holds else '   MISSED'}", flush=True)
    if not holds:
        missed.append(name)


def per_question(run):
    calls, characters = len(run.call_sizes), sum(run.call_sizes)
    return f"{calls / run.questions:.1f} calls, {characters / run.questions:,.0f} prompt characters"


def cpu_milliseconds(run):
    return 1000 * run.cpu_seconds / len(run.jobs)


def time_the_peer(python, articles):
    """Its articles a minute."""
    run = peer.measure(python, articles, LATENCY)
    pace = 60 * run.articles / run.seconds
    print(f"quiz-gen {run.version}, on every {peer.EVERY_NTH_ARTICLE}th article")
    show(f"{run.articles} articles", f"{run.seconds:.1f} s, {pace:.1f} articles a minute")
    show(f"scaled up to {len(articles)}", f"{60 * len(articles) / pace:.0f} s")
    show("for each question", per_question(run))
    return pace


def time_a_profile(site, law, labels, profile):
    run = site.run(site.ingest(law), labels, profile, LATENCY)
    # The ideal comes from the run's own calls, so less work would otherwise pass unnoticed.
    assert run.questions >= 2 * len(labels), run.questions
    best = ideal.seconds(run.jobs, AT_ONCE, LATENCY)
    figures = f"{run.seconds:.1f} s; ideal {best:.1f} s; {run.seconds / best:.2f} times the ideal"
    show(f"{profile}, {len(run.jobs)} passages", figures, run.seconds / best <= TIMES_THE_IDEAL)
    show("  for each question", per_question(run))
    return run


def measure_memory(site, law, labels):
    once = site.peak_megabytes()
    for _ in range(9):
        site.run(site.ingest(law), labels, "fast", QUICK_LATENCY)
    tenfold = site.peak_megabytes()
    figures = f"{once:.0f} MB; {tenfold:.0f} MB at ten times the work; {tenfold / once:.2f} times"
    show("worker's peak memory", figures, tenfold < MEGABYTES and tenfold / once <= FLAT)


def measure(law, labels, peer_pace, *, on_postgresql, quick):
    print("PostgreSQL and Redis" if on_postgresql else "SQLite and the folder broker")
    with installation(on_postgresql=on_postgresql, embeddings=True) as site:
        fast = time_a_profile(site, law, labels, "fast")
        pace = 60 * len(labels) / fast.seconds
        lead = f"; {pace / peer_pace:.1f} times quiz-gen" if peer_pace else ""
        is_ahead = not peer_pace or pace / peer_pace >= TIMES_THE_PEER
        show("  articles a minute", f"{pace:.0f}{lead}", is_ahead)
        if not quick:
            measure_memory(site, law, labels)
        time_a_profile(site, law, labels, "rigorous")
        peak = site.peak_megabytes()
        show("  worker's peak memory", f"{peak:.0f} MB", peak < MEGABYTES)
    with installation(on_postgresql=on_postgresql, embeddings=False) as site:
        own = cpu_milliseconds(site.run(site.ingest(law), labels, "fast", LATENCY))
    figures = f"{own:.0f} ms, and {cpu_milliseconds(fast) - own:.0f} ms more with embeddings"
    show("CPU for each passage, fast", figures, own < CPU_MILLISECONDS)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.pipeline")
    parser.add_argument("--peer", metavar="PYTHON", help="an interpreter that has quiz-gen")
    parser.add_argument("--law", type=Path, help="an HTML file; the AI Act by default")
    parser.add_argument("--only", choices=("sqlite", "postgresql"))
    parser.add_argument("--quick", action="store_true", help="leave out ten times the work")
    options = parser.parse_args()
    law = options.law or needs.shared_regulation(needs.AI_ACT)
    articles = [chunk for chunk in parse_file(law) if chunk["section_type"] == "article"]
    labels = [article["label"] for article in articles]

    print(f"{len(articles)} articles, {LATENCY:.0f} s a call, {AT_ONCE} jobs at once")
    pace = options.peer and time_the_peer(options.peer, articles)
    for database in [options.only] if options.only else ["sqlite", "postgresql"]:
        measure(law, labels, pace, on_postgresql=database == "postgresql", quick=options.quick)
    print("Starting a command")
    for name, (seconds, _) in start_up.measure().items():
        if name.startswith(("--help", "parse")):
            show(name, f"{seconds:.2f} s", seconds <= START_SECONDS)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
