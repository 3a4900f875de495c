"""Reads the record as its users do."""

import csv
import io
import json

from django.test import Client
from django.urls import reverse
from lxml import html

LOG = "admin:review_review_changelist"


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def download(user, format, **query):
    response = signed_in(user).get(reverse("review:bank_record"), {"format": format, **query})
    assert response.status_code == 200
    return response.getvalue().decode()


def record_of(question, user):
    address = reverse("review:record", args=[question.uid])
    [record] = json.loads(signed_in(user).get(address, {"format": "json"}).getvalue())["questions"]
    return record


def csv_rows(user, **query):
    text = download(user, "csv", **query).removeprefix("\ufeff")
    return list(csv.DictReader(io.StringIO(text, newline="")))


def words_of(markup):
    return " ".join(html.fromstring(markup).find(".//main").text_content().split())


def page_text(question, user):
    return words_of(signed_in(user).get(reverse("review:record", args=[question.uid])).text)


def logged(user, **query):
    return [each.pk for each in signed_in(user).get(reverse(LOG), query).context["decisions"]]
