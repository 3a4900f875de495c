from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("regulations", "0003_uploads"),
    ]

    operations = [
        migrations.AddField(
            model_name="upload",
            name="in_grace",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
