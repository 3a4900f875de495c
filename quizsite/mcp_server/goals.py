"""Tools that list the named banks and their releases."""

from dataclasses import dataclass

from quizsite.mcp_server.arguments import BankSlug, Json
from quizsite.mcp_server.caller import Caller
from review import permissions
from review.banks.membership import find_bank
from review.banks.public import banks_json
from review.models import Bank
from review.models.releases import Release
from review.releases import describing


@dataclass(frozen=True)
class Goals:
    caller: Caller

    def list_banks(self, bank: BankSlug = "") -> Json:
        """Each bank's audience, languages and coverage. Name one to get its objectives too."""
        is_reviewer = self.caller.require(permissions.PULL_BANK).user.has_perm(permissions.REVIEW)
        banks = [find_bank(bank)] if bank else list(Bank.objects.all())
        found = banks_json(banks, for_reviewer=is_reviewer)
        for each in () if bank else found:
            del each["objectives"], each["syllabus"]
        return {"banks": found}

    def list_releases(self, bank: BankSlug = "") -> Json:
        """The signed, frozen copies of the banks, newest first. Tell the user of any `warning`."""
        self.caller.require(permissions.PULL_BANK)
        releases = find_bank(bank).releases.all() if bank else Release.objects.all()
        return {"releases": describing.summaries(list(releases.order_by("-pk")))}
