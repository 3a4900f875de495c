from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("generation", "0008_worker_threads"),
    ]

    operations = [
        migrations.CreateModel(
            name="ProviderLedger",
            fields=[
                ("provider", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("state", models.JSONField(default=dict)),
            ],
        ),
        migrations.AddField(
            model_name="modelconfiguration",
            name="conceptual_fallback",
            field=models.CharField(
                blank=True, max_length=200, verbose_name="conceptual writer’s fallback"
            ),
        ),
        migrations.AddField(
            model_name="modelconfiguration",
            name="every_role_fallback",
            field=models.CharField(
                blank=True,
                help_text="Answers when a role’s own model cannot. “none” switches it off.",
                max_length=200,
                verbose_name="fallback model",
            ),
        ),
        migrations.AddField(
            model_name="modelconfiguration",
            name="fact_checker_fallback",
            field=models.CharField(
                blank=True, max_length=200, verbose_name="fact checker’s fallback"
            ),
        ),
        migrations.AddField(
            model_name="modelconfiguration",
            name="grader_fallback",
            field=models.CharField(blank=True, max_length=200, verbose_name="grader’s fallback"),
        ),
        migrations.AddField(
            model_name="modelconfiguration",
            name="judge_fallback",
            field=models.CharField(blank=True, max_length=200, verbose_name="judge’s fallback"),
        ),
        migrations.AddField(
            model_name="modelconfiguration",
            name="lazy_student_fallback",
            field=models.CharField(
                blank=True, max_length=200, verbose_name="lazy student’s fallback"
            ),
        ),
        migrations.AddField(
            model_name="modelconfiguration",
            name="practical_fallback",
            field=models.CharField(
                blank=True, max_length=200, verbose_name="practical writer’s fallback"
            ),
        ),
        migrations.AddField(
            model_name="modelconfiguration",
            name="refiner_fallback",
            field=models.CharField(blank=True, max_length=200, verbose_name="refiner’s fallback"),
        ),
        migrations.AddField(
            model_name="modelconfiguration",
            name="validator_fallback",
            field=models.CharField(blank=True, max_length=200, verbose_name="validator’s fallback"),
        ),
    ]
