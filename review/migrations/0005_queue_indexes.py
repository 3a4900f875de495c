from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("review", "0004_inbox_provisions"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="inboxitem",
            name="inbox_order",
        ),
        migrations.AddIndex(
            model_name="inboxitem",
            index=models.Index(
                condition=models.Q(("closed_at", None)),
                fields=[
                    "flagged",
                    "provision",
                    "question",
                    "assignee",
                    "reason",
                    "first_opinion_by",
                    "closed_at",
                ],
                name="inbox_queue",
            ),
        ),
        migrations.AddIndex(
            model_name="inboxitem",
            index=models.Index(
                condition=models.Q(("closed_at", None)),
                fields=["reason", "flagged", "provision", "question"],
                name="inbox_by_reason",
            ),
        ),
        migrations.AddIndex(
            model_name="review",
            index=models.Index(fields=["reviewer", "created_at"], name="reviews_by_day"),
        ),
    ]
