"""The `Searcher` whose kernels are WebAssembly. Their memory is apart from Python's."""

import time
from array import array
from pathlib import Path
from typing import Protocol

from outflank.engine.kernel_searcher import KernelSearcher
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

    def allocate(self, size: int) -> int:
        """Return the address of new zeroed memory."""

    def write(self, address: int, data: bytes) -> None:
        """Copy bytes in."""

    def read(self, address: int, into: bytearray) -> None:
        """Copy bytes out."""

    def zero(self, address: int, size: int) -> None:
        """Clear memory."""

    def call(self, name: str, *arguments: int) -> int:
        """Run an entry kernel, and return the address of its results, a word each."""

    def now(self) -> float:
        """Return the time on the kernels' clock, in nanoseconds."""


class Interrupted(BaseException):
    """The worker has something else to attend to. The request is run again later, if wanted."""


class WasmSearcher(KernelSearcher):
    """One worker and its table."""

    def __init__(self, kernels: Kernels, table_mb: int) -> None:
        super().__init__()
        self._kernels = kernels
        self._unloaded: Path | None = None
        self._worker = worker = kernels.allocate(WORKER_BYTES)
        self._table = kernels.allocate(table_mb << 20), table_mb << 20
        self._solver_cache = kernels.allocate(SOLVER_CACHE_BYTES)
        self._stop_flag = kernels.allocate(8)
        self._records = kernels.allocate(RECORDS_BYTES)
        self._set(address=worker, team=worker, team_size=1, finished_ply=NEVER)
        self._set(table=self._table[0], table_buckets=self._table[1] // BUCKET_BYTES)
        self._set(solver_cache=self._solver_cache, scratch=kernels.allocate(SCRATCH_BYTES))
        self._set(stop_flag=self._stop_flag, halt_flag=self._stop_flag)
        self.begin()

    @property
    def nodes(self) -> int:
        """The nodes visited since `begin`."""
        return self._words(self._worker + OFFSETS["nodes"], 1)[0]

    def limit(self, deadline: int, nodes: int, stop: Stop, halt: Stop) -> None:
        """End searches at a time in nanoseconds, at a node count, or on either signal."""
        self._signals = stop, halt
        clocks_apart = int(self._kernels.now()) - time.perf_counter_ns()
        self._set(deadline=deadline + clocks_apart, node_limit=max(1, nodes))

    def close(self) -> None:
        """Do nothing: WebAssembly cannot give memory back."""

    def _set(self, **fields: int | tuple[int, ...]) -> None:
        for name, value in fields.items():
            words = value if isinstance(value, tuple) else (value,)
            packed = array("Q", [word & _WORD for word in words]).tobytes()
            self._kernels.write(self._worker + OFFSETS[name], packed)

    def _erase(self, table_too: bool) -> None:
        self._kernels.zero(self._solver_cache, SOLVER_CACHE_BYTES)
        if table_too:
            self._kernels.zero(*self._table)

    def _load_network(
        self, file: Path | None, size: int, evaluation: Evaluation
    ) -> tuple[int, int]:
        # The download waits for a search that needs it. Address 0 can be read, and serves as none.
        self._unloaded = file
        return 0, 0

    def _search_root(self, *arguments: int) -> tuple[bool, int, int, int]:
        finished, score, square, move_score = self._call("search_root", 4, *arguments)
        return bool(finished), score, square, move_score

    def _table_move(self, *arguments: int) -> int:
        return self._call("table_move", 1, *arguments)[0]

    def _weigh_moves(self, model: Path, *arguments: int) -> bytes:
        (count,) = self._call("weigh_moves", 1, self._address_of(model), self._records, *arguments)
        records = bytearray(count * RECORD.size)
        self._kernels.read(self._records, records)
        return bytes(records)

    def _call(self, name: str, results: int, *arguments: int) -> list[int]:
        if self._unloaded:
            network, errors = (self._address_of(self._unloaded.with_suffix(s)) for s in _IMAGES)
            self._set(network=network, errors=errors)
            self._unloaded = None
        # There is one thread, so a signal can only have been set between two calls.
        self._kernels.write(self._stop_flag, bytes([any(map(Stop.is_set, self._signals))]))
        found = self._kernels.call(name, self._worker, *arguments)
        if self._kernels.interrupted:
            raise Interrupted
        return self._words(found, results)

    def _words(self, address: int, count: int) -> list[int]:
        data = bytearray(8 * count)
        self._kernels.read(address, data)
        return array("q", data).tolist()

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
