from django.urls import path

from review.pages.workspace import views

urlpatterns = [
    path("inbox/", views.inbox_page, name="inbox"),
    path("inbox/<uuid:uid>/", views.question_page, name="question"),
    path("inbox/<uuid:uid>/hold/", views.renew_hold, name="hold"),
]
