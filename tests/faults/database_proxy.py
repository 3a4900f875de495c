"""Stands between workers and PostgreSQL, so that a test can cut their connections and no others."""

import contextlib
import socket
import threading
from urllib.parse import urlsplit


class DatabaseProxy:
    def __init__(self, url):
        parts = urlsplit(url)
        self._server = (parts.hostname, parts.port or 5432)
        self._listener = socket.create_server(("127.0.0.1", 0))
        user = parts.netloc.rpartition("@")[0]
        address = f"{user}@127.0.0.1:{self._listener.getsockname()[1]}"
        self.url = parts._replace(netloc=address, query="sslmode=disable").geturl()
        self._sockets = set()
        self._is_away = False
        self._lock = threading.Lock()
        # For each of these, one transaction that contains it is committed but gets no answer,
        self.answers_to_lose = []
        # and for each of these, one is cut off just before its commit.
        self.commits_to_lose = []

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *exception):
        _cut(self._listener, *self._sockets.copy())
        self._listener.close()

    @contextlib.contextmanager
    def away(self):
        with self._lock:
            self._is_away = True
            _cut(*self._sockets.copy())
        try:
            yield
        finally:
            self._is_away = False

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                threading.Thread(target=self._carry, args=(client,), daemon=True).start()

    def _carry(self, client):
        with client, contextlib.suppress(OSError), socket.create_connection(self._server) as server:
            with self._lock:
                if self._is_away:
                    return
                self._sockets.add(client)
            for each in (client, server):
                each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            deaf = threading.Event()
            answers = threading.Thread(target=_answer, args=(server, client, deaf), daemon=True)
            answers.start()
            try:
                self._ask(client, server, deaf)
            finally:
                self._sockets.discard(client)
                _cut(client, server)
                answers.join()

    def _ask(self, client, server, deaf):
        transaction = b""
        while data := client.recv(65536):
            transaction = data if b"BEGIN\0" in data else transaction + data
            if b"COMMIT\0" in data:
                if self._takes_one(self.commits_to_lose, transaction):
                    return
                if self._takes_one(self.answers_to_lose, transaction):
                    deaf.set()
            server.sendall(data)

    def _takes_one(self, marks, transaction):
        with self._lock:
            if mark := next((mark for mark in marks if mark in transaction), None):
                marks.remove(mark)
        return mark


def _answer(server, client, deaf):
    with contextlib.suppress(OSError):
        while (data := server.recv(65536)) and not deaf.is_set():
            client.sendall(data)
    _cut(client, server)


def _cut(*sockets):
    for each in sockets:
        with contextlib.suppress(OSError):
            each.shutdown(socket.SHUT_RDWR)
