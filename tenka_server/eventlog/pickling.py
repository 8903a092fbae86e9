"""Turning a state into bytes, and back again without trusting the bytes.

A plain pickle may name any function, and loading it calls that. The unpickler here never imports a module and never
hands out a class. For a dataclass or a named tuple it gives a function that only fills in the fields, and beyond those
it knows only the few functions that a kind lists as its `rebuilders`. So forged bytes can at worst give a wrong state.
"""

import io
import operator
import pickle
import sys
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache, lru_cache
from types import FunctionType, MethodType
from typing import Any

from tenka_server.eventlog.events import S
from tenka_server.eventlog.kind import LogKind

_PROTOCOL = 5


def dump_state(kind: LogKind[S], state: S) -> bytes:
    """Raises `pickle.PicklingError` if the state holds a value that `load_state` would refuse."""
    file = io.BytesIO()
    pickler = _Pickler(file, _PROTOCOL)
    pickler.kind = type(kind)
    pickler.dump(state)
    return file.getvalue()


def load_state(kind: LogKind[S], data: bytes) -> Any:
    """Returns what `dump_state` was given. Bytes that it did not make may raise any `Exception`."""
    unpickler = _Unpickler(io.BytesIO(data))
    unpickler.kind = type(kind)
    return unpickler.load()


class _Pickler(pickle.Pickler):
    kind: Any

    def reducer_override(self, value: Any) -> Any:
        """Is called for each value whose type pickle has no code of its own for."""
        if isinstance(value, type | FunctionType):
            if _builder(self.kind, value.__module__, value.__qualname__) is None:
                raise pickle.PicklingError(f"A state can't hold a {value.__module__}.{value.__qualname__}.")
            return NotImplemented
        cls: Any = type(value)
        if cls.__reduce__ is not object.__reduce__ or cls.__reduce_ex__ is not object.__reduce_ex__:
            function = (reduced := value.__reduce_ex__(_PROTOCOL))[0]
            if f"{function.__module__}.{function.__qualname__}" in self.kind.rebuilders:
                return reduced
        if isinstance(value, tuple):
            return cls, (tuple(value),)
        return cls, tuple(getattr(value, name) for name in _field_names(cls))


class _Unpickler(pickle.Unpickler):
    kind: Any

    def find_class(self, module: str, name: str) -> Any:
        if (builder := _builder(self.kind, module, name)) is None:
            raise pickle.UnpicklingError(f"A state can't hold a {module}.{name}.")
        return builder


@lru_cache(1024)
def _builder(kind: type[LogKind[Any]], module: str, name: str) -> Callable[..., Any] | None:
    """Returns what stands for a name in a pickle. It is a bound method, since a pickle can't change one of those."""
    found = vars(sys.modules[module]).get(name) if module in sys.modules else None
    if f"{module}.{name}" in kind.rebuilders:
        return MethodType(operator.call, found)
    packages = ("tenka_core", "tenka_server.eventlog", kind.__module__.rpartition(".")[0] or kind.__module__)
    if not isinstance(found, type) or found.__module__ != module or not module.startswith(packages):
        return None
    if issubclass(found, tuple):
        return MethodType(tuple.__new__, found)
    return MethodType(_fill, found) if is_dataclass(found) else None


@cache
def _field_names(cls: Any) -> tuple[str, ...]:
    return tuple(field.name for field in fields(cls)) if is_dataclass(cls) else ()


def _fill(cls: type, *values: Any) -> Any:
    made: Any = object.__new__(cls)
    for name, value in zip(_field_names(cls), values, strict=True):
        object.__setattr__(made, name, value)
    return made
