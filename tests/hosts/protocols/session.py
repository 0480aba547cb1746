"""Talk to one of our protocol engines, which runs on a thread."""

import os
import threading
from contextlib import contextmanager
from queue import Queue

from outflank import Position

BLACK_MUST_PASS = ["d3", "c3", "b3", "b2", "f5", "a3", "a1", "c1"]
BLACK_WIPES_OUT = ["e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "c5"]


def after(*moves):
    position = Position.start()
    for move in moves:
        position = position.play(move)
    return position


class Session:
    def __init__(self, pipe, replies, thread):
        self.pipe, self.replies, self.thread = pipe, replies, thread

    def send(self, *lines):
        self.pipe.write("".join(f"{line}\n" for line in lines).encode())
        self.pipe.flush()

    def receive(self):
        return self.replies.get(timeout=60)

    def until(self, prefix):
        """Return the replies up to and including the first that starts this way."""
        lines = [self.receive()]
        while not lines[-1].startswith(prefix):
            lines.append(self.receive())
        return lines

    def ask(self, line):
        self.send(line)
        return self.receive().strip()

    def has_ended(self):
        self.thread.join(60)
        return not self.thread.is_alive()


@contextmanager
def talking_to(protocol, engine, *options):
    reading, writing = os.pipe()
    replies = Queue()
    with os.fdopen(reading, "rb") as commands, os.fdopen(writing, "wb") as pipe:
        server = protocol(engine, commands, replies.put, *options)
        session = Session(pipe, replies, threading.Thread(target=server.run, daemon=True))
        session.thread.start()
        yield session
        pipe.close()
        assert session.has_ended()


class Spy:
    """An engine that notes each limit, and then searches only one move deep."""

    def __init__(self, engine):
        self.engine, self.limits, self.clear = engine, [], engine.clear

    def analyse(self, position, limit, **options):
        self.limits.append(limit)
        return self.engine.analyse(position, type(limit)(depth=1), **options)
