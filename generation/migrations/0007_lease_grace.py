from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("generation", "0006_shown_findings"),
    ]

    operations = [
        migrations.AddField(
            model_name="job",
            name="in_grace",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="job",
            name="replies_at_takeover",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="job",
            name="resends",
            field=models.PositiveSmallIntegerField(db_default=0, default=0),
        ),
    ]
