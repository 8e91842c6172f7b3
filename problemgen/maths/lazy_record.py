"""A record whose long lists are worked out only if they are read."""

from collections.abc import Callable, Mapping
from typing import Any


class LazyRecord(dict[Any, Any]):
    def __init__(self, ready: Mapping[Any, Any], later: Mapping[Any, Callable[[], Any]]) -> None:
        super().__init__({**ready, **dict.fromkeys(later)})
        self._later = later

    def __getitem__(self, key: Any) -> Any:
        if super().__getitem__(key) is None:
            self[key] = self._later[key]()
        return super().__getitem__(key)

    def values(self) -> Any:
        return [self[key] for key in self]

    def items(self) -> Any:
        return [(key, self[key]) for key in self]
