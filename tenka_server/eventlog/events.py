"""Events, the state that they build, and the two events that every kind of log has."""

from collections.abc import Callable, Iterable
from dataclasses import MISSING, dataclass, fields
from functools import cache
from operator import attrgetter
from typing import Any, ClassVar, Generic, Self, TypeVar

from tenka_server.eventlog.effects import Outbox
from tenka_server.eventlog.encoding import encode

_NOTHING_OWED = Outbox()


@dataclass(eq=False, repr=False, slots=True)
class State:
    """What a log replays to. Each kind adds its own fields, whose values are replaced and never changed in place."""

    code: str
    entries: int = 0
    # When someone last used it, and when it has since given warning that it will expire.
    active_at: int = 0
    warned_at: int | None = None
    outbox: Outbox = _NOTHING_OWED

    def charge(self, event: "Event[Any]", /) -> None:
        """Counts an event against the log's budget, for a kind that has one."""

    def copy(self) -> Self:
        """Returns a shallow copy."""
        cls: Any = type(self)
        twin: Self = cls(*_field_getter(cls)(self))
        return twin


@cache
def _field_getter(state: type) -> Callable[[State], tuple[Any, ...]]:
    # Every move copies a state, and this is several times as fast as `copy.copy`.
    return attrgetter(*(field.name for field in fields(state)))


S = TypeVar("S", bound=State)


@dataclass
class Event(Generic[S]):
    """One entry of a log. A subclass's `kind` and field names are stored, so they never change."""

    time: int

    kind: ClassVar[str]
    # Whether viewers may need the whole state again after it.
    changes_view: ClassVar[bool] = True
    # Whether it shows that someone still uses the log, and so puts off its expiry.
    is_activity: ClassVar[bool] = True
    # Whether it is one of the few steps on a log's way to expiry, which even a full store takes.
    is_upkeep: ClassVar[bool] = False
    # Whether `State.charge` is told of it.
    is_charged: ClassVar[bool] = True

    def apply(self, state: S, /) -> None:
        """Changes a fresh copy of the state. It never refuses, since a command has already decided."""
        raise NotImplementedError

    def encode(self) -> str:
        """Returns the stored entry, which leaves out the fields that have their default."""
        data = {"e": self.kind}
        for field in fields(self):
            value = getattr(self, field.name)
            if field.default is MISSING or value != field.default:
                data[field.name] = value
        return bytes(encode(data)).decode()


# Takes the state and the time, and returns the events to store or raises `Refusal`. It returns none for a repeat. It
# is called again whenever another relay has changed the log first, so it must not change anything itself.
Command = Callable[[S, int], list[Event[S]]]


class HeavyCommand(Exception):
    """Raised by a command that would take long. `rest` decides in its place, in a worker, so it must pickle."""

    def __init__(self, rest: Command[Any]) -> None:
        super().__init__()
        self.rest = rest


def after(state: S, events: Iterable[Event[S]]) -> S:
    """Returns the state that these events lead to, and leaves the one given as it was."""
    state = state.copy()
    for event in events:
        if event.is_activity:
            state.active_at, state.warned_at = event.time, None
        if event.is_charged:
            state.charge(event)
        event.apply(state)
        state.entries += 1
    return state


@dataclass
class Tried(Event[S]):
    """A relay is about to perform these effects."""

    kind = "tried"
    changes_view = False
    is_activity = False
    is_upkeep = True

    ids: list[str]

    def apply(self, state: S) -> None:
        tries = {effect_id: (state.outbox.try_count(effect_id) + 1, self.time) for effect_id in self.ids}
        state.outbox = state.outbox._replace(tries={**state.outbox.tries, **tries})


@dataclass
class Settled(Event[S]):
    """These effects were performed, or never will be."""

    kind = "settled"
    changes_view = False
    is_activity = False
    is_upkeep = True

    ids: list[str]

    def apply(self, state: S) -> None:
        state.outbox = state.outbox.without(self.ids)
