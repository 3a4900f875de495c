import http.client
import json
import runpy
import threading
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import quizsite.settings
from tests.support.site import PATIENCE_SECONDS

HOST = "quiz.example.org"
PUBLIC_URL = f"https://{HOST}"


def settings_with(monkeypatch, **variables):
    """What the settings would be with these QUIZSITE_ variables. Nothing is applied."""
    for name, value in variables.items():
        monkeypatch.setenv(f"QUIZSITE_{name}", value)
    return runpy.run_path(quizsite.settings.__file__)


def apply_production(settings, monkeypatch, url=PUBLIC_URL, **variables):
    prefixes = ("SECURE_", "CSRF_", "SESSION_", "PUBLIC_URL", "ALLOWED_HOSTS", "TRUSTED_")
    for name, value in settings_with(monkeypatch, PUBLIC_URL=url, **variables).items():
        if name.startswith(prefixes):
            setattr(settings, name, value)


def watching(file, *urls):
    """The variables under which a process can reach these servers, and nothing else."""
    return {
        "PYTHONPATH": str(Path(__file__).with_name("watched")),
        "WATCH_FILE": str(file),
        "WATCH_PORTS": " ".join(str(urlsplit(url).port or usual(url)) for url in urls),
        "NO_PROXY": "*",
        "no_proxy": "*",
    }


def usual(url):
    return {"redis": 6379, "amqp": 5672}[urlsplit(url).scheme]


def stopped(file):
    return [line for line in file.read_text().splitlines() if line.startswith("stopped")]


def ask(server, path, body=None, **headers):
    """Follows no redirect. The response has its `text`."""
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    link = http.client.HTTPConnection(urlsplit(server.url).netloc, timeout=PATIENCE_SECONDS)
    with closing(link):
        sent = json.dumps(body) if isinstance(body, dict) else body
        link.request("GET" if body is None else "POST", path, sent, headers)
        response = link.getresponse()
        response.text = response.read().decode()
    return response


@contextmanager
def langsmith_stand_in():
    """Its `received` has every request, with the body."""

    class Handler(BaseHTTPRequestHandler):
        def respond(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            server.received.append(f"{self.command} {self.path} {body.decode()}")
            self.send_response(200)
            self.send_header("Content-Length", "2")
            self.end_headers()
            self.wfile.write(b"{}")

        do_GET = do_POST = do_PATCH = respond

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.received, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.shutdown()
