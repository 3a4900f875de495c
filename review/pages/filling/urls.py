from django.urls import path

from review.pages.filling import page

urlpatterns = [path("banks/<slug:slug>/fill/", page.fill_page, name="bank_fill")]
