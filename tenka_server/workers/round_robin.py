"""A queue that is fair to its owners."""

from collections import defaultdict, deque
from collections.abc import Hashable
from typing import Generic, TypeVar

_Item = TypeVar("_Item")


class RoundRobin(Generic[_Item]):
    """Gives out one item of each owner in turn, and each owner's items in the order that they came."""

    def __init__(self) -> None:
        self._queues: defaultdict[Hashable, deque[_Item]] = defaultdict(deque)
        self._turns: deque[Hashable] = deque()

    def __bool__(self) -> bool:
        return bool(self._queues)

    def add(self, owner: Hashable, item: _Item) -> None:
        if not (queue := self._queues[owner]):
            self._turns.append(owner)
        queue.append(item)

    def pop(self) -> _Item:
        queue = self._queues[self._turns[0]]
        item = queue.popleft()
        if queue:
            self._turns.rotate(-1)
        else:
            del self._queues[self._turns.popleft()]
        return item
