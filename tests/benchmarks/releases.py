"""Times everything that can be done with a release, in processor seconds.

python -m tests.benchmarks.releases [SIZE]

With TEST_DATABASE_URL set, it runs on PostgreSQL, whose own time is not counted.
"""

import resource
import sys
import tempfile
import time
from pathlib import Path

from tests.modelserver import ModelServer
from tests.support.site import Site, production_services

SIZE = 10_000


def timed(name, work):
    started = time.process_time()
    result = work()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"{name:<28}{time.process_time() - started:6.1f} s, peak so far {peak} MB", flush=True)
    return result


def fill(size):
    from generation.models import QuestionDraft
    from regulations.models import Provision, Regulation
    from review.banks import editing
    from tests.benchmarks import large_bank

    large_bank.SHARES = {"accepted": 1}
    editor, _ = large_bank.build(size)
    laws = Regulation.objects.all()
    bank = editing.create_bank("All", "everyone", laws, ["en", "fr"], 100, user=editor)
    used = Provision.objects.filter(pk__in=QuestionDraft.objects.values("provision"))
    keys = list(used.values_list("pk", flat=True))
    plans = [editing.Plan(f"Topic {n}", 100, dict.fromkeys(keys[n::40], "")) for n in range(40)]
    editing.set_objectives(bank, plans)


def measure():
    from review.models import Bank
    from review.releases import describing, files, preview, reading, signing
    from review.releases.comparing import Comparison
    from review.releases.dossier import Dossier

    bank = Bank.objects.get()
    seen = timed("Preview", lambda: preview.of(bank).seen)
    terms = {"acknowledge": True, "seen": seen}
    begun = timed(
        "Signing, with no lock", lambda: signing.Signing(bank, bank.owner, "A", "B", **terms)
    )
    release = timed("Signing, under the lock", begun.freeze)
    timed("What has happened since", lambda: describing.in_full(release))
    count = timed("Reading every question", lambda: sum(1 for _ in reading.each_json(release, {})))
    timed("Verifying", lambda: files.damaged(release))
    timed("Comparing with the bank", lambda: Comparison(release).to_json())
    size = timed("Dossier", lambda: sum(map(len, Dossier(release, with_record=True).blocks())))
    print(f"{count} questions; the dossier has {size / 1e6:.0f} MB")


def main(size):
    with tempfile.TemporaryDirectory() as folder, ModelServer() as models:
        site = Site(Path(folder))
        site.env |= models.environment("openai")
        site.env |= {"QUIZSITE_EMBEDDINGS": "false", "PYTHONPATH": str(Path.cwd())}
        with production_services(site):
            site.run("migrate")
            for call in (f"fill({size})", "measure()"):
                code = f"from tests.benchmarks import releases; releases.{call}"
                process = site.start("shell", "-v", "0", "-c", code)
                assert process.wait() == 0, process.output()
            print(process.output())


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else SIZE)
