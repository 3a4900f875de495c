class ProcessFailed(Exception):
    """A process that the command needs has stopped. The message is one line for the operator."""
