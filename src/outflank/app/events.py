"""Tells a host that something has changed. A topic is the path of the route that shows it."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Events:
    """Who is watching what. Any thread may call it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._watchers: dict[str, dict[Callable[[], object], str | None]] = {}

    def publish(self, *topics: str) -> None:
        """Wake whoever watches these topics."""
        with self._lock:
            wakers = [wake for topic in topics for wake in self._watchers.get(topic, ())]
        for wake in wakers:
            wake()

    def browsers(self, topic: str) -> set[str | None]:
        """Return the browsers that are watching a topic."""
        with self._lock:
            return set(self._watchers.get(topic, {}).values())

    @contextmanager
    def watching(
        self, topic: str, browser: str | None, wake: Callable[[], object]
    ) -> Iterator[None]:
        """Call `wake` at each change. A watcher's coming or going is a change too."""
        with self._lock:
            self._watchers.setdefault(topic, {})[wake] = browser
        try:
            self.publish(topic)
            yield
        finally:
            with self._lock:
                del self._watchers[topic][wake]
                if not self._watchers[topic]:
                    del self._watchers[topic]
            self.publish(topic)
