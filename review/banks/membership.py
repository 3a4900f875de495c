"""Which questions a bank holds, and for which objective.

A question in one of the bank's languages counts for the first objective that has its provision,
whoever it was written for, unless it has been placed. A variant goes where its original goes.
"""

from collections.abc import Collection
from uuid import UUID

from django.db.models import Q, QuerySet

from generation.models import QuestionDraft
from regulations.refusals import NotFound
from review.models import Bank, Objective, Placement, Source


def find_bank(slug: str) -> Bank:
    bank = Bank.objects.filter(slug=slug).first() if slug.isprintable() else None
    if bank is None:
        known = ", ".join(Bank.objects.order_by("slug").values_list("slug", flat=True)[:10])
        raise NotFound(f"There is no bank {slug!r}." + (f" Stored: {known}." if known else ""))
    return bank


def find_objective(name: str, bank: Bank | None = None) -> Objective:
    """By its id or, within a bank, by its number from 1."""
    among = Objective.objects.select_related("bank")
    among = among.filter(bank=bank) if bank else among
    found = {str(number): each for number, each in enumerate(among, 1)} if bank else {}
    try:
        objective = found.get(name) or among.filter(uid=UUID(name)).first()
    except ValueError:
        objective = None
    if objective is None:
        where = f" in {bank.slug}" if bank else ""
        raise NotFound(f"There is no objective {name[:40]!r}{where}.")
    return objective


def objectives_by_provision(bank: Bank) -> dict[int, int]:
    """The first objective that has each provision."""
    last_first = Source.objects.filter(objective__bank=bank).order_by(
        "-objective__position", "-objective"
    )
    return dict(last_first.values_list("provision", "objective"))


def in_bank(bank: Bank, question: str = "") -> Q:
    """`question` is the path to the question's fields, such as "question__"."""
    placed = bank.placements.exclude(objective=None)
    return _holds(bank, objectives_by_provision(bank), placed, question)


def in_objective(objective: Objective, question: str = "") -> Q:
    firsts = objectives_by_provision(objective.bank)
    own = [provision for provision, first in firsts.items() if first == objective.pk]
    return _holds(objective.bank, own, objective.placements.all(), question)


def objectives_of(bank: Bank, questions: QuerySet[QuestionDraft]) -> dict[int, int]:
    """By question, the objective that it counts for. One that is not in the bank is missing."""
    firsts = objectives_by_provision(bank)
    placed = dict(bank.placements.values_list("question", "objective"))
    rows = questions.filter(in_bank(bank)).values_list("pk", "original", "provision")
    return {pk: placed.get(original or pk) or firsts[provision] for pk, original, provision in rows}


def _holds(bank: Bank, provisions: Collection[int], placed: QuerySet[Placement], path: str) -> Q:
    holds = Q(**{f"{path}provision__in": list(provisions)})
    # An alternative keeps the database from using the provision's index alone.
    if bank.placements.exists():
        holds = holds & ~_among(bank.placements.all(), path) | _among(placed, path)
    return holds & Q(**{f"{path}language__in": bank.languages})


def _among(placements: QuerySet[Placement], path: str) -> Q:
    ids = placements.values("question")
    return Q(**{f"{path}pk__in": ids}) | Q(**{f"{path}original__in": ids})
