"""The model server, with a count of what it is asked."""

from contextlib import contextmanager

from tests.modelserver import ModelServer


@contextmanager
def metered_server(answer=lambda call: None):
    """`server.sizes` holds the characters of each call's instructions and prompt."""

    def script(call):
        server.sizes.append(len(call.system) + len(call.prompt))
        return answer(call)

    with ModelServer(keep_calls=False) as server:
        server.sizes, server.script = [], script
        yield server
