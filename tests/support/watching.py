"""Reads a run's server-sent events."""

import json


def events_in(lines):
    """Each event's name, id and data. A comment comes as its text alone."""
    fields = {}
    for line in lines:
        name, _, value = line.decode().rstrip("\n").partition(": ")
        if name:
            fields[name] = value
        elif value:
            yield value, None, None
        elif "event" in fields:
            yield fields["event"], fields.get("id"), json.loads(fields["data"])
            fields = {}


def events_of(response):
    return list(events_in(b"".join(response.streaming_content).splitlines()))


def step_numbers(events):
    return [int(number) for name, number, _ in events if name == "step"]
