"""The real laws in `../shared`, each parsed once for all tests."""

from functools import cache

from regulations.parsing import parse_bytes
from tests.support.needs import shared_regulation


@cache
def read(name):
    return parse_bytes(shared_regulation(name).read_bytes(), name)
