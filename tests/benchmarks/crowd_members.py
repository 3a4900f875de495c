"""The API clients and reviewers of `tests.benchmarks.crowd`. Each checks what it is told."""

import http.client
import json
import random
import re
import time
import uuid
from collections import Counter, defaultdict
from contextlib import closing
from http.cookies import SimpleCookie
from itertools import cycle, islice
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

import lxml.html

from tests.support.site import PATIENCE_SECONDS
from tests.support.watching import events_in

PUBLIC_HOST = "quiz.example.org"
EXPORT_FORMATS = ("json", "jsonl", "csv", "moodle", "gift", "qti21")


class Wrong(Exception):
    """The site's answer was not what it promises."""


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    def json(self):
        return json.loads(self.body)

    def html(self):
        return lxml.html.fromstring(self.body.decode())


class Member:
    """Has one connection to the site, and does its `chores` in turn."""

    def __init__(self, name, url, *, behind_proxy):
        self.name, self.random = name, random.Random(name)
        self.link = http.client.HTTPConnection(urlsplit(url).netloc, timeout=PATIENCE_SECONDS)
        proxy = {"Host": PUBLIC_HOST, "X-Forwarded-Proto": "https"}
        self.headers = proxy if behind_proxy else {}
        self.origin = f"https://{PUBLIC_HOST}" if behind_proxy else url
        self.seconds, self.conflicts, self.errors = defaultdict(list), Counter(), []
        # The comment of each decision that the site confirmed, and the ids of those undone.
        self.decided, self.undone = [], []

    def work(self, until, rounds=None):
        chores = self.chores()
        start = self.random.randrange(len(chores))
        for chore in islice(cycle(chores), start, rounds and start + rounds * len(chores)):
            if until.is_set():
                break
            self.attempt(chore)
        self.link.close()

    def attempt(self, chore):
        try:
            return chore()
        except Exception as error:
            self.errors.append(f"{self.name}, {chore.__name__}: {error!r}"[:400])
            self.link.close()

    def ask(self, kind, path, body=None, headers=None, expect=(200,)):
        began = time.perf_counter()
        self.link.request("POST" if body else "GET", path, body, self.headers | (headers or {}))
        with self.link.getresponse() as response:
            reply = Reply(response.status, response.headers, response.read())
        self.seconds[kind].append(time.perf_counter() - began)
        if reply.status not in expect:
            raise Wrong(f"{path} gave {reply.status}: {reply.body[:150]}")
        self.conflicts[kind] += reply.status == 409
        return reply

    def new_comment(self):
        return f"By {self.name}, {uuid.uuid4()}"


class ApiClient(Member):
    def __init__(self, name, url, key, *, behind_proxy):
        super().__init__(name, url, behind_proxy=behind_proxy)
        self.headers["Authorization"] = f"Bearer {key}"
        self.run_id, self.copy, self.cursor, self.last_step = None, {}, "", 0

    def chores(self):
        reading = [self.read_bank, self.read_question, self.sync, self.trace, self.glance]
        return [*reading, self.export, self.read_question, self.sync, self.decide]

    def get(self, kind, route, **query):
        return self.ask(kind, f"/api/v1{route}?{urlencode(query)}").json()

    def post(self, kind, route, body, key, expect):
        headers = {"Content-Type": "application/json", "Idempotency-Key": key}
        return self.ask(kind, f"/api/v1{route}", json.dumps(body), headers, expect)

    def start_run(self, **order):
        return self.post("api: start a run", "/runs", order, "the run", (202,)).json()["id"]

    def read_bank(self):
        questions, cursor = [], ""
        while cursor is not None:
            page = self.get("api: page of questions", "/questions", limit=50, cursor=cursor)
            questions, cursor = questions + page["items"], page["next"]
        bank = {question["id"]: question for question in questions}
        if len(bank) < len(questions):
            raise Wrong("a question came on two pages")
        return bank

    def read_question(self):
        if self.copy:
            self.get("api: one question", f"/questions/{self.random.choice([*self.copy])}")

    def sync(self):
        """One page, since in this crowd the feed may never run dry. True if it has."""
        page = self.get("api: changes", "/changes", cursor=self.cursor)
        for item in page["items"]:
            self.copy.pop(item["id"], None)
            self.copy |= {item["id"]: item["question"]} if item["question"] else {}
        self.cursor = page["cursor"]
        return page["next"] is None

    def export(self):
        self.ask("api: export", f"/api/v1/export?format={self.random.choice(EXPORT_FORMATS)}")

    def trace(self):
        return self.get("api: run's trace", f"/runs/{self.run_id}")

    def glance(self):
        self.watch("api: stream, to its present", until="progress")

    def watch(self, kind, until):
        """Goes on from the last step that it saw, and drops the connection at that event."""
        began = time.perf_counter()
        path = f"/api/v1/runs/{self.run_id}/stream?after={self.last_step}"
        self.link.request("GET", path, headers=self.headers)
        with closing(self.link), self.link.getresponse() as response:
            if response.status != 200:
                raise Wrong(f"the stream gave {response.status}")
            for name, _, data in events_in(response):
                if name == until:
                    self.seconds[kind].append(time.perf_counter() - began)
                    return data
                if name == "step":
                    self.last_step += 1
                    if data["number"] != self.last_step:
                        raise Wrong(f"step {data['number']} came in place of {self.last_step}")
        raise Wrong(f"the stream closed before its {until}")

    def decide(self):
        """On the oldest questions, as the others do, so that they meet."""
        pending = self.get("api: page of questions", "/questions", status="pending", limit=5)
        questions = pending["items"] or [*self.copy.values()]
        if not questions:
            return
        question, comment = self.random.choice(questions), self.new_comment()
        action = "withdraw" if question["status"] == "accepted" else "accept"
        body = {"action": action, "comment": comment}
        body |= {name: question[name] for name in ("revision", "status")}
        route, key = f"/questions/{question['id']}/reviews", str(uuid.uuid4())
        first = self.post("api: decision", route, body, key, (201, 409))
        if first.status == 201:
            self.decided.append(comment)
            again = self.post("api: decision, sent again", route, body, key, (201,))
            if again.body != first.body or "Idempotent-Replayed" not in again.headers:
                raise Wrong("a repeated request did not get the first reply")


class Reviewer(Member):
    """Sends what the inbox's and the editor's scripts send."""

    _AS_CARD = {"X-Inbox-Card": "1"}

    def __init__(self, name, url, password, *, behind_proxy):
        super().__init__(name, url, behind_proxy=behind_proxy)
        self.password, self.cookies = password, SimpleCookie()

    def chores(self):
        deciding = [self.accept, self.undo, self.edit, self.accept, self.improve]
        return [*deciding, self.look_around, self.accept, self.reject]

    def ask(self, *arguments, **options):
        reply = super().ask(*arguments, **options)
        for cookie in reply.headers.get_all("Set-Cookie", ()):
            self.cookies.load(cookie)
        self.headers["Cookie"] = "; ".join(f"{k}={c.value}" for k, c in self.cookies.items())
        return reply

    def submit(self, kind, path, form, headers, expect, **typed):
        fields = [pair for pair in form.form_values() if pair[0] not in typed]
        sent = {"Content-Type": "application/x-www-form-urlencoded", "Origin": self.origin}
        return self.ask(kind, path, urlencode([*fields, *typed.items()]), sent | headers, expect)

    def sign_in(self):
        kind, path = "page: signing in", "/admin/login/"
        form = self.ask(kind, path).html().forms[0]
        self.submit(kind, path, form, {}, (302,), username=self.name, password=self.password)
        # The others may take longer than the server keeps an idle connection.
        self.link.close()

    def look_around(self):
        self.ask("page: dashboard", "/admin/")
        return self.ask("page: list", "/admin/generation/questiondraft/").body.decode()

    def card(self):
        return self.ask("page: inbox", "/admin/inbox/", headers=self._AS_CARD).html()

    def accept(self):
        self._decide("accept")

    def reject(self):
        self._decide("reject")

    def improve(self):
        self._decide("improve")

    def _decide(self, action):
        card = self.card()
        if not card.xpath("//form[@id='decide']/input[@name='revision']"):
            # The inbox is empty, so they give the others something to decide.
            self.edit()
            return
        form, comment = card.get_element_by_id("decide"), self.new_comment()
        if form.fields["status"] == "accepted":
            # Somebody accepted it while it was being handed out, so the card has no such button.
            return
        if self._act(action, form, comment=comment):
            self.decided.append(comment)

    def undo(self):
        for form in self.card().xpath("//form[input[@name='review']]"):
            if self._act("undo", form):
                self.undone.append(int(form.fields["review"]))

    def _act(self, action, form, **typed):
        kind, expect = f"page: {action}", (200, 409)
        reply = self.submit(kind, form.action, form, self._AS_CARD, expect, action=action, **typed)
        return reply.status == 200

    def edit(self):
        listed = re.findall(r"/admin/inbox/[0-9a-f-]{36}/", self.look_around())
        if not listed:
            return
        path, comment = f"{self.random.choice(listed)}edit/", self.new_comment()
        form = self.ask("page: editor", path).html().get_element_by_id("editor")
        stem = f"In case {uuid.uuid4().hex}: {form.fields['question'].rpartition(': ')[2]}"
        typed = {"action": "save", "question": stem, "comment": comment}
        reply = self.submit("page: edit", path, form, {"X-Editor": "1"}, (204, 409), **typed)
        if reply.status == 204:
            self.decided.append(comment)
