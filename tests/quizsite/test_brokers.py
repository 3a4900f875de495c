import contextlib
import os
import shutil
import socket
import ssl
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from amqp import NotFound
from kombu import Connection
from kombu.exceptions import OperationalError

from generation.environment import ConfigError
from quizsite import broker, sender
from quizsite.celery import COMMAND_QUEUE_PREFIX
from quizsite.sender import Sender
from tests.support.laws import SAMPLE
from tests.support.needs import missing
from tests.support.private_redis import PrivateRedis
from tests.support.work import PRICED_MODEL

AMQP_URL = os.environ.get("TEST_AMQP_URL", "amqp://guest:guest@127.0.0.1:5672//")


def sender_to(url):
    def connect(transport_options, **options):
        return Connection(url, transport_options=transport_options | {"max_retries": 0}, **options)

    return Sender(connect)


def publish(link):
    link.Producer().publish("hello", routing_key="queue")


@pytest.mark.once
def test_a_run_completes_on_rabbitmq_and_leaves_no_queue(site, modelserver):
    with Connection(AMQP_URL) as link:
        try:
            link.connect()
        except OSError:
            missing("needs RabbitMQ at TEST_AMQP_URL")
    site.env |= modelserver.environment("openai") | {"CELERY_BROKER_URL": AMQP_URL}
    # More jobs than threads, so that each one's end has to bring on the next.
    wish = [f"--only=Article {number}" for number in range(3, 8)]
    wish += ["--concurrency=2", "--profile=fast", f"--model={PRICED_MODEL}", "--json"]
    # No sweep may make up for a message that is lost.
    site.env["QUIZSITE_LEASE"] = "3600"

    result = site.json("generate", SAMPLE, *wish)

    assert (result["run"]["status"], len(result["questions"])) == ("completed", 10)
    queue = COMMAND_QUEUE_PREFIX + result["run"]["id"].replace("-", "")
    with Connection(AMQP_URL) as link, pytest.raises(NotFound):
        link.channel().queue_declare(queue, passive=True)


@pytest.mark.parametrize("scheme", ["redis", "amqp"])
def test_a_silent_broker_holds_up_one_message_and_not_each(scheme, monkeypatch):
    monkeypatch.setattr(sender, "PATIENCE_SECONDS", 0.2)
    monkeypatch.setattr(sender, "_PAUSE_SECONDS", 3600)
    tried = []
    with socket.create_server(("127.0.0.1", 0)) as silent:
        send = sender_to(f"{scheme}://127.0.0.1:{silent.getsockname()[1]}").send
        for _ in range(3):
            with pytest.raises(TimeoutError, match="does not answer"):
                send(lambda link: (tried.append(1), publish(link)))

    assert len(tried) <= 1


def test_many_threads_send_through_a_restart_of_the_broker(monkeypatch):
    monkeypatch.setattr(sender, "PATIENCE_SECONDS", 60)
    with PrivateRedis() as server, ThreadPoolExecutor(16) as pool:
        send = sender_to(server.url).send
        send(publish)
        server.stop()
        server.start()
        list(pool.map(send, [publish] * 64))

        with server.client() as client:
            assert client.llen("queue") == 64


@pytest.mark.parametrize(
    "url",
    [
        "localhost:6379",
        "reddis://:hunter2@host/0",
        "redis://:hunter2/x@host/0",
        "redis://:hunter2@host/queue",
        "redis://:hunter2@host/0?colour=red",
        "amqp://me:hunter2@host:port//",
        "https://hunter2@host",
    ],
)
def test_a_bad_address_is_refused_without_its_password(url, settings):
    settings.EXTERNAL_BROKER_URL = url
    with pytest.raises(ConfigError, match="CELERY_BROKER_URL must look like") as refusal:
        broker.check_address()

    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    "url",
    ["", "redis://host", "rediss://:a%2Fb@host:1/2", "amqps://a:b@one/v;amqps://a:b@two/v"],
)
def test_a_good_address_is_taken(url, settings):
    settings.EXTERNAL_BROKER_URL = url
    broker.check_address()

    assert broker.configuration()["broker_url"] == (url or "filesystem://localhost")


@pytest.mark.parametrize("scheme", ["rediss", "amqps"])
def test_a_trusted_certificate_of_another_host_is_refused(scheme, tmp_path, monkeypatch):
    openssl, pem = shutil.which("openssl") or missing("needs openssl"), tmp_path / "other.pem"
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", pem]
    making = [openssl, "req", "-x509", *key, "-subj", "/CN=other.example", "-out", pem]
    subprocess.run(making, check=True, capture_output=True)
    monkeypatch.setenv("SSL_CERT_FILE", str(pem))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem)

    def shake_hands(listener):
        with contextlib.suppress(OSError):
            while True:
                with contextlib.suppress(ssl.SSLError):
                    context.wrap_socket(listener.accept()[0], server_side=True).close()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=partial(shake_hands, listener), daemon=True).start()
        url = f"{scheme}://127.0.0.1:{listener.getsockname()[1]}"
        link = Connection(url, ssl=broker.tls_options(url))
        with pytest.raises(OperationalError, match="mismatch"):
            link.ensure_connection(max_retries=0)
