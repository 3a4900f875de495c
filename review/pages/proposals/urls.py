from django.urls import path

from review.pages.proposals import page

urlpatterns = [path("banks/<slug:slug>/proposal/", page.proposal_page, name="bank_proposal")]
