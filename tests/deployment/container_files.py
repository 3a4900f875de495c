"""Reads the Dockerfile and compose.yaml, as far as they use Docker's syntax."""

import json
import re
import shlex

import yaml

from tests.support.needs import CHECKOUT

_VARIABLE = re.compile(r"\$\{(\w+):([-?])([^}]*)\}")


class Unset(Exception):
    pass


def instructions():
    """The Dockerfile's, each as a word and its argument."""
    text = (CHECKOUT / "Dockerfile").read_text().replace("\\\n", "")
    return [line.split(" ", 1) for line in text.splitlines() if line and line[0] != "#"]


def image():
    """What the last stage tells Docker about running it."""
    steps = instructions()
    last = dict(steps[max(i for i, (word, _) in enumerate(steps) if word == "FROM") :])
    return {
        "environment": dict(pair.split("=", 1) for pair in shlex.split(last["ENV"])),
        "entrypoint": json.loads(last["ENTRYPOINT"]),
        "healthcheck": json.loads(last["HEALTHCHECK"].partition(" CMD ")[2]),
        "signal": last["STOPSIGNAL"],
        "user": last["USER"],
        "folder": last["WORKDIR"],
    }


def services(env_file):
    def filled(found):
        name, kind, fallback = found.groups()
        if kind == "?" and not env_file.get(name):
            raise Unset(name)
        return env_file.get(name) or fallback

    text = _VARIABLE.sub(filled, (CHECKOUT / "compose.yaml").read_text())
    return yaml.safe_load(text)["services"]
