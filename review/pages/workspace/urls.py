from django.urls import path

from review.pages.workspace import questions

urlpatterns = [
    path("inbox/", questions.first_waiting, name="inbox"),
    path("inbox/<uuid:uid>/", questions.question_page, name="question"),
]
