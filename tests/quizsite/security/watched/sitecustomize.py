"""With this folder on PYTHONPATH, a process can reach only the loopback ports in WATCH_PORTS.

Every other connection or name lookup is stopped before it is made, and written to WATCH_FILE.
"""

import os
import sys

_HERE = {"127.0.0.1", "::1", "localhost", b"127.0.0.1", b"localhost"}
_PORTS = {int(port) for port in os.environ["WATCH_PORTS"].split()}


def _note(line):
    with open(os.environ["WATCH_FILE"], "a") as file:  # noqa: PTH123
        print(line, file=file)


def _watch(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.sendmsg"):
        target = arguments[1]
        is_allowed = target is None or (target[0] in _HERE and target[1] in _PORTS)
    elif event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
        target = arguments[0]
        is_allowed = target in _HERE
    else:
        return
    _note(f"{'allowed' if is_allowed else 'stopped'} {event} {target}")
    if not is_allowed:
        raise OSError(f"The test does not allow {event} for {target}.")


sys.addaudithook(_watch)
