from django.urls import path

from review.pages.alignment import pages

urlpatterns = [
    path("regulations/regulation/<slug:slug>/languages/", pages.alignment_page, name="alignment"),
]
