"""Times everything that can be done with a release.

python -m tests.benchmarks.releases [SIZE]

With TEST_DATABASE_URL set, it runs on PostgreSQL, whose work counts only on the clock.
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
    started, clock = time.process_time(), time.perf_counter()
    result = work()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    used, passed = time.process_time() - started, time.perf_counter() - clock
    print(f"{name:<28}{used:6.1f} s of processor,{passed:6.1f} s on the clock, peak {peak} MB")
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
    from generation.models import QuestionDraft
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
    count = timed("Reading every question", lambda: sum(1 for _ in reading.each_json(release, {})))
    timed("Verifying", lambda: files.damaged(release))
    timed("Comparing with the bank", lambda: Comparison(release).to_json())
    size = timed("Dossier", lambda: sum(map(len, Dossier(release, with_record=True).blocks())))
    QuestionDraft.objects.update(live=None, status="outdated")
    timed("Finding all of it outdated", lambda: describing.in_full(release))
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
