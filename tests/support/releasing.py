from review.releases import signing

STATEMENT = "Checked against the syllabus."


def a_release(bank, user, name="March"):
    """Signed by an editor, with whatever falls short acknowledged."""
    return signing.sign(bank, user, name, STATEMENT, acknowledge=True)
