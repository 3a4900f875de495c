from django.urls import path

from review.pages.editor import editing

urlpatterns = [path("inbox/<uuid:uid>/edit/", editing.edit_page, name="edit")]
