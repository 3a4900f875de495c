from django.urls import path

from review.pages.record import downloads, history, permanence

urlpatterns = [
    path("record/", downloads.bank_record_page, name="bank_record"),
    # Under the admin's own list, so that the menu shows where the page belongs.
    path("generation/questiondraft/<uuid:uid>/record/", history.record_page, name="record"),
    # In place of the admin's own page, which would refuse without saying why.
    path(
        "regulations/regulation/<int:pk>/delete/",
        permanence.regulation_stays,
        name="regulation_stays",
    ),
]
