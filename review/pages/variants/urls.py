from django.urls import path

from review.pages.variants import bank_tab, writing

urlpatterns = [
    path("banks/<slug:slug>/translations/", bank_tab.translations_page, name="bank_translations"),
    path("inbox/<uuid:uid>/translate/<slug:language>/", writing.translate_page, name="translate"),
]
