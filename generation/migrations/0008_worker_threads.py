from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("generation", "0007_lease_grace"),
    ]

    operations = [
        migrations.AddField(
            model_name="worker",
            name="threads",
            field=models.PositiveIntegerField(db_default=0),
        ),
    ]
