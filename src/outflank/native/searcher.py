"""The `Searcher` whose kernels are machine code: its threads and its memory."""

import threading
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache
from pathlib import Path

import numpy as np

from outflank.engine.kernel_searcher import TEAM_DEPTH, KernelSearcher, best_of
from outflank.engine.limit import Stop, flag_address
from outflank.engine.searcher import Evaluation
from outflank.kernels.human import weigh_moves
from outflank.kernels.human_layout import MODEL_BYTES, RECORD, RECORDS_BYTES
from outflank.kernels.layout import (
    BUCKET_BYTES,
    EPOCHS,
    NEVER,
    SCRATCH_BYTES,
    SOLVER_CACHE_BYTES,
    WORKER_BYTES,
)
from outflank.kernels.llvm.memory import aligned_zeros
from outflank.kernels.network import HEADER
from outflank.kernels.search import search_root, table_move
from outflank.kernels.worker import WORKER
from outflank.native.weights import Weights, shipped_weights

_NO_NETWORK = aligned_zeros(1, HEADER)


class NativeSearcher(KernelSearcher):
    """Workers that share a table. `weights` replace the best shipped ones of their size."""

    def __init__(self, threads: int, table_mb: int, weights: Weights | None = None) -> None:
        super().__init__()
        self._own_weights = weights
        self._table = aligned_zeros(table_mb << 20, np.uint8)
        self._solver_caches = aligned_zeros(threads * SOLVER_CACHE_BYTES, np.uint8)
        self._scratch = aligned_zeros(threads * SCRATCH_BYTES, np.uint8)
        self._pool = ThreadPoolExecutor(threads, "outflank-search")
        self._workers = workers = aligned_zeros(threads, WORKER)
        self._fields = {name: workers[name] for name in WORKER.names or ()}
        self.addresses = [workers.ctypes.data + WORKER_BYTES * n for n in range(threads)]
        each = np.arange(threads)
        workers["address"] = self.addresses
        workers["solver_cache"] = self._solver_caches.ctypes.data + SOLVER_CACHE_BYTES * each
        workers["scratch"] = self._scratch.ctypes.data + SCRATCH_BYTES * each
        self._set(table=self._table.ctypes.data, table_buckets=self._table.size // BUCKET_BYTES)
        self._set(team=self.addresses[0], team_size=1, finished_ply=NEVER)
        self.begin()

    @property
    def nodes(self) -> int:
        """The nodes visited since `begin`."""
        return int(sum(self._fields["nodes"].tolist()))

    def limit(self, deadline: int, nodes: int, stop: Stop, halt: Stop) -> None:
        """End searches at a time in nanoseconds, at a node count, or on either signal."""
        self._signals = stop, halt  # the kernels hold only their addresses
        self._set(deadline=deadline, node_limit=max(1, nodes // len(self.addresses)))
        self._set(stop_flag=flag_address(stop), halt_flag=flag_address(halt))

    def label(self, rows: np.ndarray, depth: int, selectivity: int) -> None:
        """Fill in rows of `LABELLED`, each from an empty table, and leave the table empty."""
        from outflank.kernels.labels import label_positions  # Few programs need it compiled.

        if self._epoch + len(rows) >= EPOCHS:  # The kernel takes a new epoch for each row.
            self._epoch = 0
            self.clear()
        self._epoch += len(rows)
        # A shallow search needs little of the table, and that little stays in the CPU's cache.
        buckets = self._table.size // BUCKET_BYTES
        self._set(table_buckets=min(buckets, 16 << depth))
        try:
            label_positions(self.addresses[0], rows.ctypes.data, len(rows), depth, selectivity)
        finally:
            self._set(table_buckets=buckets)
            self.clear()

    def close(self) -> None:
        """End the threads."""
        self._pool.shutdown()

    def _set(self, **fields: int | tuple[int, ...]) -> None:
        for name, value in fields.items():
            self._fields[name][:] = value

    def _erase(self, table_too: bool) -> None:
        self._solver_caches[:] = 0
        if table_too:  # The first time, this takes the page faults out of a timed search.
            self._table[:] = 0

    def _load_network(
        self, file: Path | None, size: int, evaluation: Evaluation
    ) -> tuple[int, int]:
        if file is None:
            return _NO_NETWORK.ctypes.data, 0
        weights = self._own_weights
        if not weights or weights.size != size or evaluation is not Evaluation.LEARNED:
            weights = shipped_weights(size, evaluation)
        return weights.network.ctypes.data, weights.errors.ctypes.data

    def _table_move(self, *arguments: int) -> int:
        return table_move(self.addresses[0], *arguments)

    def _weigh_moves(self, model: Path, *arguments: int) -> bytes:
        records = np.empty(RECORDS_BYTES, np.uint8)
        blocks = _human_model(model).ctypes.data, records.ctypes.data
        count = weigh_moves(self.addresses[0], *blocks, *arguments)
        return records[: count * RECORD.size].tobytes()

    def _search_root(self, *arguments: int) -> tuple[bool, int, int, int]:
        *_, depth, _selectivity, _ply, _twins = arguments
        # Python handles Ctrl-C only on the main thread, and not while it is inside a kernel.
        on_main = threading.current_thread() is threading.main_thread()
        if (depth >= TEAM_DEPTH and len(self.addresses) > 1) or (
            on_main and depth >= 2 * TEAM_DEPTH
        ):
            return best_of(self._search_together(arguments))
        return search_root(self.addresses[0], *arguments)

    def _search_together(self, arguments: tuple[int, ...]) -> list[tuple[bool, int, int, int]]:
        self._set(team_size=len(self.addresses))
        running = []
        try:
            for address in self.addresses:
                running.append(self._pool.submit(search_root, address, *arguments))
            while wait(running, timeout=0.1).not_done:  # Windows sees Ctrl-C only between waits
                pass
        finally:
            self._set(dismissed=1)
            wait(running)
            self._set(dismissed=0, finished_ply=NEVER, team_size=1)
        return [future.result() for future in running]


@cache
def _human_model(file: Path) -> np.ndarray:
    return np.fromfile(file, np.uint8).reshape(MODEL_BYTES)  # the kernel trusts its length
