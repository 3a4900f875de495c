"""The short form of `tests.benchmarks.crowd`."""

from tests.benchmarks import crowd
from tests.support import laws


def test_twenty_clients_and_five_reviewers_work_during_a_run(site, modelserver):
    law = site.folder / "law.html"
    duties = (f"The operator shall inspect quay {n} within {n + 1} days." for n in range(32))
    law.write_text(
        laws.page("".join(laws.article(n, laws.text(duty)) for n, duty in enumerate(duties, 1)))
    )
    site.env |= modelserver.environment("local")

    outcome = crowd.measure(site, law, profile="fast", rounds=1)

    assert outcome.errors == []
    assert len(outcome.run["jobs"]) == crowd.JOBS_AT_ONCE
    assert outcome.decisions >= crowd.REVIEWERS
    if "DATABASE_URL" in site.env:
        assert 1 < outcome.peaks["web"] <= crowd.POOL
        assert 0 < outcome.peaks["worker"] <= crowd.POOL
