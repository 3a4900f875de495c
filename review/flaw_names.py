"""The names of flaws as a reviewer reads them. Programs and the record get the stored names."""

_PLAIN = {
    "complex_k_type": "Combined options",
    "convergence_cue": "Key shares most with the others",
    "word_repeats": "Key echoes the question",
    "grammatical_cue": "Grammar gives a hint",
    "negative_stem": "Negative question",
    "unfocused_stem": "Unfocused question",
    "answer_in_stem": "Answer in the question",
    "fill_in_the_blank": "Gap in the question",
    "gameable": "Guessable",
}


def flaw_in_words(flaw: str) -> str:
    return _PLAIN.get(flaw) or flaw.replace("_", " ").capitalize()
