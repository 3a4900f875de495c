import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("generation", "0009_limits_and_fallbacks"),
        ("regulations", "0004_lease_grace"),
    ]

    operations = [
        migrations.CreateModel(
            name="Rendering",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="questiondraft",
            name="original",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="variants",
                to="generation.questiondraft",
            ),
        ),
        migrations.AlterField(
            model_name="agentrun",
            name="kind",
            field=models.CharField(
                choices=[
                    ("generate", "Generate"),
                    ("improve", "Improve"),
                    ("audit", "Audit"),
                    ("translate", "Translate"),
                ],
                default="generate",
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="job",
            name="kind",
            field=models.CharField(
                choices=[
                    ("write", "Write"),
                    ("improve", "Improve"),
                    ("audit", "Audit"),
                    ("translate", "Translate"),
                ],
                default="write",
                max_length=16,
            ),
        ),
        migrations.AddConstraint(
            model_name="questiondraft",
            constraint=models.UniqueConstraint(
                condition=models.Q(("original__isnull", False)),
                fields=("original", "language"),
                name="one_variant_per_language",
            ),
        ),
        migrations.AddField(
            model_name="rendering",
            name="revision",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="renderings",
                to="generation.revision",
            ),
        ),
        migrations.AddField(
            model_name="rendering",
            name="source",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="generation.revision",
            ),
        ),
    ]
