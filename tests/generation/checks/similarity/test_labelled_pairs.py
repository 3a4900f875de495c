import json
from functools import cache

from generation.checks.similarity.embeddings import embed
from generation.checks.similarity.gist import Gist
from generation.checks.similarity.index import Index
from tests.support import needs


def read(name):
    path = needs.CHECKOUT.parent / "shared" / "corpus" / "questions" / name
    if not path.is_file():
        needs.missing(f"needs ../shared/corpus/questions/{name}")
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def gist_of(question):
    options = dict(question["options"])
    key = options.pop(question["correct_answer"])
    return Gist(question["question"], key, tuple(options.values()))


def test_duplicates_among_exam_questions_reach_an_f1_of_90_percent(either_way):
    questions, pairs = read("ncvec_pools.jsonl"), read("ncvec_duplicate_pairs.jsonl")
    labels = {frozenset((pair["a"], pair["b"])): pair["duplicate"] for pair in pairs}
    labelled, index, found = set().union(*labels), Index(), set()
    # The pools repeat many questions word for word.
    vector_of = cache(lambda stem, key: embed([Gist(stem, key, ())])[0])
    for place, question in enumerate(questions):
        # One without a label is never scored, and competes for the shortlist by its words.
        gist, vector = gist_of(question), None
        if question["id"] in labelled:
            vector = vector_of(gist.stem, gist.key)
            duplicates = index.match(gist, vector).duplicates
            found |= {frozenset((question["id"], questions[each]["id"])) for each in duplicates}
        index.add(place, gist, vector)
    true, claimed = {pair for pair in labels if labels[pair]}, found & labels.keys()
    assert 2 * len(true & claimed) / (len(true) + len(claimed)) >= 0.9
