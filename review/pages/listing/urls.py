from django.urls import path

from review.pages.listing import bulk_pages

# Under the admin's own list, so that the menu shows where the pages belong.
_BULK = "generation/questiondraft/bulk"

urlpatterns = [
    path(f"{_BULK}/", bulk_pages.bulk_page, name="bulk"),
    path(f"{_BULK}/<uuid:batch>/undo/", bulk_pages.undo_page, name="undo_bulk"),
]
