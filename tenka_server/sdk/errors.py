"""What can go wrong between a program and a relay. Each error's `str()` is a sentence that names the cause."""


class RelayError(Exception):
    """Any failure to use a relay."""


class BadLink(RelayError, ValueError):
    """The text is not the address of a relay or a room."""


class Unreachable(RelayError):
    """No relay answered at that address."""


class Refused(RelayError):
    """The relay said no. `error` is the protocol's stable code, such as `illegal_move`."""

    def __init__(self, error: str, message: str) -> None:
        super().__init__(error, message)
        self.error = error
        self.message = message

    def __str__(self) -> str:
        return self.message


class BrokenSeal(RelayError):
    """What the relay said of a sealed game contradicts its commitment, or what it said before."""
