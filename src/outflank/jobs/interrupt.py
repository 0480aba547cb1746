"""Hear Ctrl-C while the main thread is inside compiled code."""

import signal
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def on_interrupt(action: Callable[[], object]) -> Iterator[None]:
    """Call `action` on another thread at each Ctrl-C. `KeyboardInterrupt` still follows.

    Python runs a signal's handler only between bytecodes, so a long search would delay it. The
    wake-up descriptor is written at once, and `action` can then make the search return.
    """
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    listener, speaker = socket.socketpair()  # Windows accepts only a socket here.
    speaker.setblocking(False)

    def listen() -> None:
        with listener:
            while signals := listener.recv(64):
                if signal.SIGINT in signals:
                    action()

    threading.Thread(target=listen, daemon=True).start()
    previous = signal.set_wakeup_fd(speaker.fileno())
    try:
        yield
    finally:
        signal.set_wakeup_fd(previous)
        speaker.close()
