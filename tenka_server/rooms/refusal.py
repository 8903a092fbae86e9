"""Saying no, with a stable code and a sentence."""

from typing import Any

from tenka_core import TenkaError
from tenka_core.locales import say, words


class Refusal(Exception):
    """`error` is the protocol's code. `reason` is a key of the `refusals` or `rules` words, which `values` fill in."""

    def __init__(self, error: str, reason: str, message: str | None = None, /, **values: Any) -> None:
        super().__init__(message or say(words("en", "refusals")[reason], **values))
        self.error = error
        self.reason = reason
        self.values = values

    @classmethod
    def by_the_rules(cls, error: str, cause: TenkaError) -> "Refusal":
        """Returns the engine's own objection as a refusal."""
        return cls(error, cause.reason, str(cause), **cause.values)

    def to_data(self) -> dict[str, Any]:
        """Returns the refusal as it goes on the wire."""
        return {"error": self.error, "message": str(self), "reason": self.reason, "values": self.values}
