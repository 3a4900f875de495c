from django.urls import path

from review.pages.editor import editing, writing

urlpatterns = [
    path("inbox/<uuid:uid>/edit/", editing.edit_page, name="edit"),
    path("inbox/write/<uuid:uid>/<int:position>/", writing.write_page, name="write"),
]
