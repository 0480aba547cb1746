"""The `Searcher` whose kernels are WebAssembly. Their memory is apart from Python's."""

import struct
import time
from pathlib import Path
from typing import Protocol

from outflank.engine.kernel_searcher import TEAM_DEPTH, KernelSearcher, best_of
from outflank.engine.limit import Stop
from outflank.engine.searcher import Evaluation
from outflank.kernels.human_layout import RECORD, RECORDS_BYTES
from outflank.kernels.layout import (
    BUCKET_BYTES,
    NEVER,
    OFFSETS,
    SCRATCH_BYTES,
    SOLVER_CACHE_BYTES,
    WORKER_BYTES,
)

# The site has `Weights.network` and `Weights.errors` as plain bytes, in files of these names.
_IMAGES = (".network", ".errors")
_WORD = 2**64 - 1
_CHUNK_BYTES = 1 << 20  # Python's memory never shrinks, so a large file passes through in parts.

# Where each file has gone in the kernels' memory. An interpreter has one module of kernels.
_addresses: dict[Path, int] = {}


class Kernels(Protocol):
    """The WebAssembly module, as page/site/kernels.ts presents it."""

    interrupted: bool
    threads: int  # the most that there can be
    helpers: int  # the threads besides this one that have started
    awaits_helpers: bool  # until they have had their chance to

    def allocate(self, size: int) -> int:
        """Return the address of new zeroed memory."""

    def write(self, address: int, data: bytes) -> None:
        """Copy bytes in."""

    def read(self, address: int, into: bytearray) -> None:
        """Copy bytes out."""

    def read_word(self, address: int) -> int:
        """Return a signed word, which must be below 2**53."""

    def write_word(self, address: int, word: int) -> None:
        """Write a word, signed or not."""

    def zero(self, address: int, size: int) -> None:
        """Clear whole words of memory."""

    def call(self, name: str, *arguments: int) -> int:
        """Run an entry kernel, and return the address of its results, a word each."""

    def begin_search(self, helper: int, *arguments: int) -> None:
        """Wake a helper, to run the kernel `search_root`."""

    def end_search(self, helper: int) -> int:
        """Wait for a helper, and return the address of its results."""

    def now(self) -> float:
        """Return the time on the kernels' clock, in nanoseconds."""


class Interrupted(BaseException):
    """The worker has something else to attend to. The request is run again later, if wanted."""


class WasmSearcher(KernelSearcher):
    """A worker and its table. While `with_helpers` is true, the other threads search too."""

    def __init__(self, kernels: Kernels, table_mb: int) -> None:
        super().__init__()
        self._kernels = kernels
        self._unloaded: Path | None = None
        self.with_helpers = False
        self._worker = worker = kernels.allocate(WORKER_BYTES * kernels.threads)
        self._helpers: list[dict[str, int]] = []  # the fields that are each one's own
        self._helpers_are_stale = False
        self._table = kernels.allocate(table_mb << 20), table_mb << 20
        self._own = self._own_fields(worker)
        self._stop_flag = kernels.allocate(8)
        self._records = kernels.allocate(RECORDS_BYTES)
        self._set(**self._own, team=worker, team_size=1, finished_ply=NEVER)
        self._set(table=self._table[0], table_buckets=self._table[1] // BUCKET_BYTES)
        self._set(stop_flag=self._stop_flag, halt_flag=self._stop_flag)
        self.begin()

    @property
    def nodes(self) -> int:
        """The nodes visited since `begin`."""
        return self._nodes_of(self._worker)

    def limit(self, deadline: int, nodes: int, stop: Stop, halt: Stop) -> None:
        """End searches at a time in nanoseconds, at a node count, or on either signal."""
        self._signals = stop, halt
        clocks_apart = int(self._kernels.now()) - time.perf_counter_ns()
        self._set(deadline=deadline + clocks_apart, node_limit=max(1, nodes))

    def close(self) -> None:
        """Do nothing: WebAssembly cannot give memory back."""

    def _own_fields(self, address: int) -> dict[str, int]:
        cache, scratch = map(self._kernels.allocate, (SOLVER_CACHE_BYTES, SCRATCH_BYTES))
        return {"address": address, "solver_cache": cache, "scratch": scratch}

    def _nodes_of(self, worker: int) -> int:
        return self._kernels.read_word(worker + OFFSETS["nodes"])

    def _set(self, **fields: int | tuple[int, ...]) -> None:
        # A helper takes a copy of them when it is woken.
        for name, value in fields.items():
            if isinstance(value, tuple):
                packed = struct.pack(f"{len(value)}Q", *(word & _WORD for word in value))
                self._kernels.write(self._worker + OFFSETS[name], packed)
            else:
                self._kernels.write_word(self._worker + OFFSETS[name], value)

    def _erase(self, table_too: bool) -> None:
        self._kernels.zero(self._own["solver_cache"], SOLVER_CACHE_BYTES)
        self._helpers_are_stale = True
        if table_too:
            self._kernels.zero(*self._table)

    def _load_network(
        self, file: Path | None, size: int, evaluation: Evaluation
    ) -> tuple[int, int]:
        # The download waits for a search that needs it. Address 0 can be read, and serves as none.
        self._unloaded = file
        return 0, 0

    def _search_root(self, *arguments: int) -> tuple[bool, int, int, int]:
        *_, depth, _selectivity, _ply, _twins = arguments
        self._prepare()
        if self.with_helpers and depth >= TEAM_DEPTH and self._kernels.helpers:
            return self._search_together(arguments)
        return self._result_at(self._call("search_root", *arguments))

    def _search_together(self, arguments: tuple[int, ...]) -> tuple[bool, int, int, int]:
        helpers = self._brief_helpers()
        for number, helper in enumerate(helpers):
            self._kernels.begin_search(number, helper, *arguments)
        try:
            own = self._call("search_root", *arguments)
        except Interrupted:  # The kernel dismisses the team, but may not have been run.
            for helper in helpers:
                self._kernels.write_word(helper + OFFSETS["dismissed"], 1)
            raise
        finally:
            others = [self._kernels.end_search(number) for number in range(len(helpers))]
            nodes = sum(map(self._nodes_of, (self._worker, *helpers)))
            self._set(dismissed=0, finished_ply=NEVER, team_size=1, nodes=nodes)
        return best_of([self._result_at(address) for address in (own, *others)])

    def _brief_helpers(self) -> list[int]:
        """Make each helper's worker a copy of the first, and return their addresses."""
        if self._helpers_are_stale:
            for own in self._helpers:
                self._kernels.zero(own["solver_cache"], SOLVER_CACHE_BYTES)
        self._helpers_are_stale = False
        for number in range(len(self._helpers), self._kernels.helpers):
            self._helpers.append(self._own_fields(self._worker + WORKER_BYTES * (number + 1)))
        self._set(team_size=1 + len(self._helpers))
        record = bytearray(WORKER_BYTES)
        self._kernels.read(self._worker, record)
        for own in self._helpers:
            for name, value in (own | {"nodes": 0}).items():
                struct.pack_into("q", record, OFFSETS[name], value)
            self._kernels.write(own["address"], bytes(record))
        return [own["address"] for own in self._helpers]

    def _result_at(self, address: int) -> tuple[bool, int, int, int]:
        finished, score, square, move_score = map(
            self._kernels.read_word, range(address, address + 32, 8)
        )
        return bool(finished), score, square, move_score

    def _table_move(self, *arguments: int) -> int:
        return self._kernels.read_word(self._call("table_move", *arguments))

    def _weigh_moves(self, model: Path, *arguments: int) -> bytes:
        self._prepare()
        found = self._call("weigh_moves", self._address_of(model), self._records, *arguments)
        records = bytearray(self._kernels.read_word(found) * RECORD.size)
        self._kernels.read(self._records, records)
        return bytes(records)

    def _prepare(self) -> None:
        """Bring in what a search reads: the network, and the signals."""
        if self._unloaded:
            network, errors = (self._address_of(self._unloaded.with_suffix(s)) for s in _IMAGES)
            self._set(network=network, errors=errors)
            self._unloaded = None
        # Python has one thread, so a signal can only have been set between two calls.
        self._kernels.write_word(self._stop_flag, any(map(Stop.is_set, self._signals)))

    def _call(self, name: str, *arguments: int) -> int:
        found = self._kernels.call(name, self._worker, *arguments)
        if self._kernels.interrupted:
            raise Interrupted
        return found

    def _address_of(self, file: Path) -> int:
        """Move a file into the kernels' memory, once."""
        if file not in _addresses:
            with file.open("rb") as stream:
                size = file.stat().st_size
                start = self._kernels.allocate(size)
                for offset in range(0, size, _CHUNK_BYTES):
                    self._kernels.write(start + offset, stream.read(_CHUNK_BYTES))
            _addresses[file] = start
            file.write_bytes(b"")  # It is in memory too, and would count twice.
        return _addresses[file]
