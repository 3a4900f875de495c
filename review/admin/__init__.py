from review.admin import questions, regulations, runs, set_up

__all__ = ["questions", "regulations", "runs", "set_up"]
