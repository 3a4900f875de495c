from django.urls import path

from review.pages.releases import comparing, listing, release, signing

_RELEASES = "banks/<slug:slug>/releases"

urlpatterns = [
    path(f"{_RELEASES}/", listing.releases_page, name="bank_releases"),
    path(f"{_RELEASES}/new/", signing.new_release_page, name="new_release"),
    path(f"{_RELEASES}/compare/", comparing.comparison_page, name="compare_releases"),
    path(f"{_RELEASES}/<uuid:uid>/", release.release_page, name="release"),
    path(f"{_RELEASES}/<uuid:uid>/dossier/", release.dossier_file, name="release_dossier"),
]
