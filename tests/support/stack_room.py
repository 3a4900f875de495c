"""Spares Python from mapping and unmapping memory for its stack, a tenth of a page test's time.

It keeps frames in chunks of 16 kB, and frees a chunk as soon as the call that began it returns.
A frame of just over half a megabyte gets a whole one, and all deeper calls fit in the rest.
"""

import threading

_SLOTS = 2**16


def make_room(*functions):
    """For the calls that these functions make, and for those of every new thread."""
    for function in (*functions, threading.Thread._bootstrap_inner):
        function.__code__ = function.__code__.replace(co_stacksize=_SLOTS)
