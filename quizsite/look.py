"""What unfold needs to know. The layout is in `templates/admin`, and the colours are in CSS."""

UNFOLD = {
    "SITE_TITLE": "Quizsite",
    "DASHBOARD_CALLBACK": "review.pages.dashboard.home.briefing",
    "LOGIN": {"form": "quizsite.accounts.sign_in.SignInForm"},
}
