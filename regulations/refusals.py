"""Requests that a service turns down. Each message is one line for the person who asked."""


class Refused(Exception):
    """The request makes no sense as it stands."""


class NotFound(Refused):
    """It names something that does not exist."""


class Conflict(Refused):
    """It made sense, but things have changed since the person looked."""


class StorageUnavailable(Refused):
    """The folder or bucket for uploads cannot be used just now. The request itself is sound."""
