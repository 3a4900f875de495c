import uuid

from django.conf import settings
from django.db import models

from generation.models import QuestionDraft
from regulations.models import Provision, Regulation


class Bank(models.Model):
    """A goal: who is to be asked about what, in which languages. See `banks.membership`."""

    slug = models.SlugField(max_length=80, unique=True)
    name = models.CharField(max_length=200)
    audience = models.TextField()
    syllabus = models.TextField(blank=True)
    # Questions are written in the first, and translated into the others.
    languages = models.JSONField(default=list)
    regulations = models.ManyToManyField(Regulation, related_name="banks")
    # How many questions a proposal shares out. After that, the objectives' own targets count.
    wanted = models.PositiveIntegerField()
    # Of questions. Empty means the site's usual ones.
    types = models.JSONField(default=list, blank=True)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def first_language(self) -> str:
        return str(self.languages[0])


class Objective(models.Model):
    """Something that the audience must know, and how many accepted questions should test it."""

    uid = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    bank = models.ForeignKey(Bank, models.CASCADE, related_name="objectives")
    position = models.PositiveIntegerField()
    title = models.CharField(max_length=300)
    # In each of the bank's languages.
    target = models.PositiveIntegerField()
    provisions: "models.ManyToManyField[Provision, Source]" = models.ManyToManyField(
        Provision, through="Source", related_name="+"
    )

    class Meta:
        ordering = ["bank_id", "position", "pk"]

    def __str__(self) -> str:
        return self.title


class Source(models.Model):
    """A provision that an objective draws on."""

    objective = models.ForeignKey(Objective, models.CASCADE, related_name="sources")
    provision = models.ForeignKey(Provision, models.CASCADE, related_name="+")
    # Why it was proposed. Empty if a person chose it.
    reason = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["objective", "provision"], name="one_source_each")
        ]

    def __str__(self) -> str:
        return str(self.provision)


class Placement(models.Model):
    """Where a question and its variants stand in a bank, whatever its provision would say."""

    bank = models.ForeignKey(Bank, models.CASCADE, related_name="placements")
    question = models.ForeignKey(QuestionDraft, models.CASCADE, related_name="placements")
    # None leaves it out of the bank.
    objective = models.ForeignKey(Objective, models.CASCADE, null=True, related_name="placements")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["bank", "question"], name="one_placement")]

    def __str__(self) -> str:
        return f"{self.question} in {self.bank}"
