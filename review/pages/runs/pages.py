"""A run's progress, and the calls of one of its jobs."""

from uuid import UUID

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from generation import quality
from generation.models import AgentRun, Job, QuestionDraft
from generation.runs import control, housekeeping, reports
from generation.runs.budget import why_spent
from review import inbox, permissions
from review.pages.common import REFUSALS, person, show, staff_page
from review.quality_rows import rows_of


@staff_page(permissions.READ_RUNS)
def run_page(request: HttpRequest, uid: UUID) -> HttpResponse:
    run = get_object_or_404(AgentRun.objects.select_related("edition__regulation"), uid=uid)
    questions, progress = reports.questions_of(run), reports.progress(run)
    first = inbox.waiting().filter(question__in=questions).select_related("question").first()
    jobs = run.jobs.annotate(question_count=Count("revisions__question", distinct=True))
    models: dict[str, list[str]] = {}
    for role, model in run.config["models"].items():
        models.setdefault(model, []).append(role)
    context = {
        "run": run,
        "progress": progress,
        "is_changing": run.is_active or progress.running,
        "counts": reports.question_counts(run),
        "first": first,
        "models": models,
        "quality": rows_of(quality.of_run(run))
        if not run.is_active and questions.exists()
        else None,
        "jobs": jobs.order_by("ordinal"),
        "discarded": questions.filter(status=QuestionDraft.Status.DISCARDED).select_related(
            "latest", "provision"
        ),
        "budget_is_spent": why_spent(run),
        "can_resume": not run.is_active and control.can_resume(run),
        "no_worker": run.is_active
        and not run.attended_until
        and not housekeeping.any_worker_is_alive(),
    }
    return show(request, "review/run.html", str(run), context)


@staff_page(permissions.START_RUNS)
@require_POST
def control_run(request: HttpRequest, uid: UUID) -> HttpResponse:
    run = get_object_or_404(AgentRun, uid=uid)
    try:
        match request.POST.get("action"):
            case "pause":
                control.pause(run.pk, f"Paused by {person(request).username}.")
            case "resume":
                control.resume(run.pk)
            case "cancel":
                control.cancel(run.pk)
    except REFUSALS as error:
        messages.error(request, str(error))
    return redirect("review:run", uid)


@staff_page(permissions.READ_RUNS)
def job_page(request: HttpRequest, uid: UUID, ordinal: int) -> HttpResponse:
    job = get_object_or_404(Job, run__uid=uid, ordinal=ordinal)
    questions = reports.questions_of(job.run).filter(revisions__job=job).distinct()
    context = {"job": job, "questions": questions.select_related("latest")}
    return show(request, "review/job.html", f"{job.run}: {job.label}", context)
