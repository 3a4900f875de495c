from dataclasses import dataclass


@dataclass(frozen=True)
class Fault:
    """A way for a call to go wrong. The server renders it in the calling provider's own form."""

    kind: str
    code: int | None = None
    retry_after: float | str | None = None
    seconds: float = 0.0
    message: str = ""

    @classmethod
    def status(cls, code, retry_after=None):
        return cls("status", code=code, retry_after=retry_after)

    @classmethod
    def bad_key(cls):
        """The error quotes the key in full, as careless servers do."""
        return cls("bad_key")

    @classmethod
    def retired_model(cls):
        return cls("retired_model")

    @classmethod
    def spent_quota(cls):
        return cls("spent_quota")

    @classmethod
    def hang(cls, seconds):
        """Wait, then give the default answer to a client that is still there."""
        return cls("hang", seconds=seconds)

    @classmethod
    def truncated(cls):
        """The first half of the default answer."""
        return cls("truncated")

    @classmethod
    def refused(cls):
        """Mistral and Cohere have no signal for this: they complete normally, in prose."""
        return cls("refused")

    @classmethod
    def empty(cls):
        return cls("empty")

    @classmethod
    def search_failed(cls):
        """The default answer to a call that searches, but with no pages found."""
        return cls("search_failed")

    @classmethod
    def paused(cls):
        """Anthropic stops before its search, to be resumed. The others answer as usual."""
        return cls("paused")

    @classmethod
    def html(cls):
        """A proxy's sign-in page, with status 200."""
        return cls("html")

    @classmethod
    def dropped(cls):
        """Close the connection without a reply."""
        return cls("dropped")
