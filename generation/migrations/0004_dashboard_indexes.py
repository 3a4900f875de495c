from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("generation", "0003_configurations_and_steps"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="agentcall",
            index=models.Index(
                fields=["job", "role", "model", "outcome", "cost_usd"], name="call_costs"
            ),
        ),
        migrations.AddIndex(
            model_name="finding",
            index=models.Index(
                condition=models.Q(("agent", "lazy_student")),
                fields=["revision", "outcome", "agent"],
                name="lazy_students_findings",
            ),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(
                condition=models.Q(
                    models.Q(("notes", []), _negated=True),
                    models.Q(("errors", []), _negated=True),
                    _connector="OR",
                ),
                fields=["run", "kind"],
                name="jobs_left_undone",
            ),
        ),
        migrations.AddIndex(
            model_name="questiondraft",
            index=models.Index(
                fields=["provision", "language", "status", "live"], name="questions_by_provision"
            ),
        ),
        migrations.AddIndex(
            model_name="questiondraft",
            index=models.Index(fields=["job", "status", "live"], name="questions_by_job"),
        ),
        migrations.AddIndex(
            model_name="revision",
            index=models.Index(fields=["question", "number", "model"], name="revisions_models"),
        ),
    ]
