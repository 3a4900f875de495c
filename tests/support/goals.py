"""A named bank, with no proposal behind it."""

from review.banks import editing

AUDIENCE = "people who operate delivery robots"


def plan(edition, title, labels, target, uid=None):
    provisions = dict(edition.chunks.values_list("label", "provision"))
    return editing.Plan(title, target, {provisions[label]: "" for label in labels}, uid)


def a_bank(edition, objectives=None, languages=("en",), slug="pilots", **more):
    """`objectives` gives each title its provisions' labels and its target. Pass {} for none."""
    objectives = {"Title": (["Article 7"], 2)} if objectives is None else objectives
    fields = {
        "name": slug.capitalize(),
        "audience": AUDIENCE,
        "regulations": [edition.regulation],
        "wanted": sum(target for _, target in objectives.values()) or 10,
        "user": None,
    }
    bank = editing.create_bank(languages=languages, slug=slug, **fields | more)
    editing.set_objectives(
        bank, [plan(edition, title, *each) for title, each in objectives.items()]
    )
    return bank
