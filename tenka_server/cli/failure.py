"""How a command gives up."""


class CommandError(Exception):
    """Ends a command with one sentence on standard error and status 1."""
