import uuid


def ingest_a_copy(site, law):
    """As a regulation of its own, so that no run meets the questions of another. Gives its slug."""
    slug = f"copy-{uuid.uuid4().hex}"
    copy = site.folder / f"{slug}.html"
    copy.write_bytes(law.read_bytes() + f"<!-- {slug} -->".encode())
    site.run("ingest", copy, "--slug", slug)
    return slug
