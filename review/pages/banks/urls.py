from django.urls import path

from review.pages.banks import objective, objectives, overview, questions, settings

_BANK = "banks/<slug:slug>"

urlpatterns = [
    path("banks/", overview.banks_page, name="banks"),
    path("banks/new/", settings.new_page, name="new_bank"),
    path("banks/new/texts/", settings.texts_part, name="bank_texts"),
    path(f"{_BANK}/", overview.bank_page, name="bank"),
    path(f"{_BANK}/settings/", settings.settings_page, name="bank_settings"),
    path(f"{_BANK}/settings/delete/", settings.delete_page, name="delete_bank"),
    path(f"{_BANK}/objectives/", objectives.objectives_page, name="bank_objectives"),
    path(f"{_BANK}/objectives/new/", objective.objective_page, name="new_objective"),
    path(f"{_BANK}/objectives/<uuid:uid>/", objective.objective_page, name="objective"),
    path(f"{_BANK}/questions/", questions.questions_page, name="bank_questions"),
]
