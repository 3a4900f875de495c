import pytest

from tests.benchmarks.pipeline import ideal

CRITICS = ["1-a/1/validator", "1-a/1/fact_checker", "1-a/1/lazy_student"]


@pytest.mark.parametrize(
    ("steps", "depth"),
    [
        (["1-a/writer", "2-b/writer"], 1),
        (["1-a/writer", "2-b/writer", *CRITICS, "2-b/1/validator", "judge"], 3),
        (["1-a/writer", *CRITICS, "1-a/1/grader", "judge"], 4),
        (["1-a/writer", "2-b/writer", *CRITICS, "1-a/1/refiner", "1-a/2/validator", "judge"], 5),
        (["1-a/writer", "1-a/writer", "1-a/1/validator", "judge"], 4),
    ],
)
def test_only_calls_that_wait_for_each_other_add_up(steps, depth):
    assert ideal.depth(steps) == depth


def test_a_job_takes_the_first_place_that_is_free():
    long, short = ["1-a/writer", "1-a/1/validator", "judge"], ["1-a/writer"]

    assert ideal.seconds([long, short, short, short, short], at_once=2, latency=2) == 8
