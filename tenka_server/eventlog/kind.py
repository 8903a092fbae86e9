"""What a kind of log must supply, and what is worked out from that in the same way for every kind."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import fields
from types import ModuleType
from typing import Any, ClassVar, Generic

import orjson

from tenka_server.eventlog.effects import Effect, EffectResult
from tenka_server.eventlog.events import Event, S, Settled, Tried, after
from tenka_server.eventlog.refusal import Refusal

_MOST_EFFECTS_AT_ONCE = 20

# The start and end of each time when no relay was running, in rising order.
Outages = Sequence[tuple[int, int]]


class UnreadableLog(Exception):
    """A stored log is damaged, or was written by a newer relay."""


def events_in(*modules: ModuleType) -> dict[str, type[Event[Any]]]:
    """Returns the events that these modules define, and those that every log has, by their stored names."""
    own = [value for module in modules for value in vars(module).values() if _is_event_of(module, value)]
    return {event.kind: event for event in (Tried, Settled, *own)}


def _is_event_of(module: ModuleType, value: object) -> bool:
    return isinstance(value, type) and issubclass(value, Event) and value.__module__ == module.__name__


class LogKind(ABC, Generic[S]):
    """One kind of log. Its first entry is an event named `opened`, whose `format` field states the log's format."""

    name: ClassVar[str]
    # The highest format that this relay reads. It goes up when an older relay would misread a log.
    format: ClassVar[int]
    events: ClassVar[Mapping[str, type[Event[Any]]]]
    # A state holds builtins, named tuples and dataclasses. A checkpoint may also name these functions, which rebuild
    # the values that have a `__reduce__` of their own. Each must be harmless whatever it is given.
    rebuilders: ClassVar[frozenset[str]] = frozenset({"builtins.range", "tenka_core.map.built_in_map"})
    # A log whose checkpoint would have more characters than this is replayed in a worker instead.
    longest_checkpoint: ClassVar[int] = 2 * 1024 * 1024

    @abstractmethod
    def empty(self, code: str) -> S:
        """Returns the state before the first entry."""

    @abstractmethod
    def not_found(self) -> Refusal:
        """Returns the refusal for a log that doesn't exist."""

    @abstractmethod
    def next_step(self, state: S, /) -> int | None:
        """Returns when time alone next changes the log, or None if all that is left is for it to expire."""

    @abstractmethod
    def step(self, state: S, /, now: int, outages: Outages) -> list[Event[S]]:
        """Returns the events that time has made due."""

    @abstractmethod
    def expires_at(self, state: S, /) -> int:
        """Returns when a log with no step left is deleted."""

    def effects(self, state: S, /) -> Sequence[Effect]:
        """Returns what the log owes, now or later."""
        return state.outbox.owed

    def obsolete(self, state: S, /, due: Sequence[Effect]) -> Collection[Effect]:
        """Returns those of the due effects that are to be given up. By default an effect is tried for ever."""
        return ()

    def settle(self, state: S, /, now: int, results: Sequence[tuple[Effect, EffectResult]]) -> list[Event[S]]:
        """Returns the events that record how these tries ended."""
        done = [effect.id for effect, result in results if result != "failed"]
        return [Settled(now, done)] if done else []

    def index_terms(self, state: S, /) -> Collection[str]:
        """Returns the terms by which the log is found, such as its status. They follow from the state alone."""
        return ()

    def keeps_terms(self, before: S, state: S, /) -> bool:
        """Says whether both states surely have the same index terms. Most appends ask, so a kind may make it quick."""
        return self.index_terms(before) == self.index_terms(state)

    def is_heavy(self, state: S, entries: Sequence[str], /) -> bool:
        """Says whether replaying these few short entries could take more than a few milliseconds."""
        return False

    def shrink(self, state: S, /) -> None:
        """Makes a state that has just been loaded take fewer objects, without changing what it means."""

    def decode(self, data: Any) -> Event[S]:
        """Returns the event of an entry that has been parsed as JSON."""
        kind = data.pop("e")
        known = kind in self.events and data.keys() <= {field.name for field in fields(self.events[kind])}
        if not known or (kind == "opened" and data["format"] > self.format):
            raise UnreadableLog("a newer relay wrote it")
        return self.events[kind](**data)

    def replay(self, state: S, entries: Iterable[str]) -> tuple[list[Event[S]], S]:
        """Returns stored entries as events, and the state after them. Raises `UnreadableLog`."""
        try:
            events = [self.decode(orjson.loads(entry)) for entry in entries]
            if events and (state.entries == 0) != (events[0].kind == "opened"):
                raise UnreadableLog("its first entry is out of place")
            return events, after(state, events)
        except (ValueError, TypeError, LookupError, AttributeError, Refusal) as error:
            raise UnreadableLog(f"an entry is damaged ({type(error).__name__})") from error

    def next_effect(self, state: S) -> int | None:
        """Returns when an effect is next to be tried, or None if nothing is owed."""
        return min(map(state.outbox.next_try, owed)) if (owed := self.effects(state)) else None

    def next_due(self, state: S) -> int:
        """Returns when the log next needs a relay's attention. It is stored with every append."""
        step = self.next_step(state)
        if not (owed := self.effects(state)):
            return self.expires_at(state) if step is None else step
        effect = min(map(state.outbox.next_try, owed))
        return effect if step is None else min(step, effect)

    def has_expired(self, state: S, now: int) -> bool:
        """Says whether the log is to be deleted. One that still owes something never is."""
        return self.next_step(state) is None and not self.effects(state) and now >= self.expires_at(state)

    def take_effects(self, state: S, now: int) -> tuple[list[Effect], list[Event[S]]]:
        """Returns the effects to perform now, and the events to store before performing them."""
        due = [effect for effect in self.effects(state) if state.outbox.next_try(effect) <= now]
        del due[_MOST_EFFECTS_AT_ONCE:]
        obsolete = self.obsolete(state, due)
        taken = [effect for effect in due if effect not in obsolete]
        events = self.settle(state, now, [(effect, "skipped") for effect in obsolete])
        return taken, [*events, Tried(now, [effect.id for effect in taken])] if taken else events
