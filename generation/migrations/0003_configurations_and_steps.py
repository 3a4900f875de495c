import django.db.models.deletion
import django.db.models.functions.text
import django.utils.timezone
from django.db import migrations, models

# Earlier runs get the steps that their calls and jobs still show.
STEPS_OF_EARLIER_RUNS = """
INSERT INTO generation_step (run_id, number, kind, job_id, call_id, message, created_at)
SELECT run_id, ROW_NUMBER() OVER (PARTITION BY run_id ORDER BY moment, kind, job_id, call_id),
       kind, job_id, call_id, '', moment
FROM (
    SELECT job.run_id, 'call' AS kind, job.id AS job_id, made.id AS call_id,
           made.created_at AS moment
    FROM generation_agentcall made JOIN generation_job job ON job.id = made.job_id
    UNION ALL
    SELECT run_id, CASE status WHEN 'done' THEN 'finished' ELSE 'failed' END, id, NULL, finished_at
    FROM generation_job WHERE status IN ('done', 'failed') AND finished_at IS NOT NULL
) AS happened
"""


class Migration(migrations.Migration):
    dependencies = [
        ("generation", "0002_failed_findings_index"),
    ]

    operations = [
        migrations.CreateModel(
            name="ModelConfiguration",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        help_text="Such as “Cheap drafts” or “Final exam”.", max_length=60
                    ),
                ),
                (
                    "description",
                    models.CharField(blank=True, help_text="When to use it.", max_length=200),
                ),
                (
                    "is_default",
                    models.BooleanField(
                        default=False,
                        help_text="Used by every run that names no model.",
                        verbose_name="default",
                    ),
                ),
                (
                    "fallback",
                    models.CharField(
                        blank=True,
                        help_text="As provider:model. Every role left empty below uses it.",
                        max_length=200,
                        verbose_name="model",
                    ),
                ),
                (
                    "conceptual",
                    models.CharField(
                        blank=True,
                        help_text="Also writes for any added writer focus.",
                        max_length=200,
                        verbose_name="conceptual writer",
                    ),
                ),
                (
                    "practical",
                    models.CharField(
                        blank=True,
                        help_text="Writes questions that apply the law to a case.",
                        max_length=200,
                        verbose_name="practical writer",
                    ),
                ),
                (
                    "validator",
                    models.CharField(
                        blank=True,
                        help_text="Checks that a question is clear and well made.",
                        max_length=200,
                        verbose_name="validator",
                    ),
                ),
                (
                    "fact_checker",
                    models.CharField(
                        blank=True,
                        help_text="Answers from the law, without seeing the key.",
                        max_length=200,
                        verbose_name="fact checker",
                    ),
                ),
                (
                    "lazy_student",
                    models.CharField(
                        blank=True,
                        help_text="Tries to answer without the law.",
                        max_length=200,
                        verbose_name="lazy student",
                    ),
                ),
                (
                    "grader",
                    models.CharField(
                        blank=True,
                        help_text="Decides whether the lazy student needed any knowledge.",
                        max_length=200,
                        verbose_name="grader",
                    ),
                ),
                (
                    "refiner",
                    models.CharField(
                        blank=True,
                        help_text="Mends what the critics found.",
                        max_length=200,
                        verbose_name="refiner",
                    ),
                ),
                (
                    "judge",
                    models.CharField(
                        blank=True,
                        help_text="Chooses which questions reach the inbox.",
                        max_length=200,
                        verbose_name="judge",
                    ),
                ),
            ],
            options={
                "ordering": [django.db.models.functions.text.Lower("name")],
                "constraints": [
                    models.UniqueConstraint(
                        django.db.models.functions.text.Lower("name"),
                        name="one_configuration_per_name",
                        violation_error_message="Another configuration has this name.",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("started", "Started"),
                            ("call", "Call"),
                            ("finished", "Finished"),
                            ("skipped", "Skipped"),
                            ("failed", "Failed"),
                            ("paused", "Paused"),
                            ("resumed", "Resumed"),
                            ("retried", "Retried"),
                            ("cancelled", "Cancelled"),
                        ],
                        max_length=16,
                    ),
                ),
                ("message", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "call",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="generation.agentcall",
                    ),
                ),
                (
                    "job",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="steps",
                        to="generation.job",
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="steps",
                        to="generation.agentrun",
                    ),
                ),
            ],
            options={
                "ordering": ["run_id", "number"],
                "constraints": [
                    models.UniqueConstraint(fields=("run", "number"), name="one_step_per_place")
                ],
            },
        ),
        migrations.RunSQL([STEPS_OF_EARLIER_RUNS], migrations.RunSQL.noop),
    ]
