from review.admin import questions, regulations, reviews, runs, set_up

__all__ = ["questions", "regulations", "reviews", "runs", "set_up"]
