"""How workers stop, and how several share one search.

Every thread searches the same tree and publishes the path that it is on. After a node's first
move, a thread defers any move that another is already searching, so the threads spread over
the siblings and meet again in the shared table. A thread that finishes a node tells the others
inside it, who unwind and find the answer in the table. None of these messages can change a
result: at worst a node is searched twice.
"""

from outflank.kernels.bitboards import NOTHING
from outflank.kernels.compiler import Bitboard, bitboard, inline, kernel
from outflank.kernels.layout import ABANDON, NEVER, WORKER_BYTES
from outflank.kernels.llvm.bits import signed
from outflank.kernels.llvm.clock import nanoseconds
from outflank.kernels.llvm.memory import shared_load, shared_store
from outflank.kernels.table import position_hash
from outflank.kernels.tuning import POLL_NODES, SHARED_FROM, SOLVING_SHARED_FROM
from outflank.kernels.worker import DISMISSED, FINISHED_PLY, PATH, Worker


@kernel
def _poll(worker: Worker) -> None:
    worker.next_poll = min(worker.nodes + POLL_NODES, worker.node_limit)
    if (
        worker.nodes >= worker.node_limit
        or shared_load(worker.stop_flag)
        or shared_load(worker.halt_flag)
        or shared_load(worker.address + DISMISSED)
        or nanoseconds() >= worker.deadline
    ):
        worker.unwind = ABANDON


@inline
def interrupted(worker: Worker, ply: int) -> bool:
    """Return whether a node about to be searched has become pointless."""
    if worker.nodes >= worker.next_poll:
        _poll(worker)
    finished = signed(shared_load(worker.address + FINISHED_PLY))
    if finished != NEVER:
        shared_store(worker.address + FINISHED_PLY, NEVER)
        if finished < ply:
            worker.unwind = min(worker.unwind, finished)
    return bool(worker.unwind < ply)


@inline
def is_shared(worker: Worker, depth: int, empties: int) -> bool:
    """Return whether a node is large enough to tell the other threads about."""
    least = SOLVING_SHARED_FROM if depth == empties else SHARED_FROM
    return bool(worker.team_size > 1 and depth >= least)


@inline
def node_key(mover: Bitboard, opponent: Bitboard, depth: int) -> Bitboard:
    """Return the name under which a node is published."""
    return position_hash(mover, opponent) + bitboard(depth)


@inline
def enter(worker: Worker, key: Bitboard, ply: int) -> None:
    """Publish the node that this thread is starting."""
    shared_store(worker.address + PATH + 8 * ply, key)


@kernel
def leave(worker: Worker, key: Bitboard, ply: int) -> None:
    """Withdraw a node and, if it was finished, call the other threads out of it."""
    enter(worker, NOTHING, ply)
    if worker.unwind < ply:
        return
    for other in range(worker.team, worker.team + WORKER_BYTES * worker.team_size, WORKER_BYTES):
        if (
            shared_load(other + PATH + 8 * ply) == key
            and signed(shared_load(other + FINISHED_PLY)) > ply
        ):
            shared_store(other + FINISHED_PLY, ply)


@kernel
def is_taken(worker: Worker, key: Bitboard, ply: int) -> bool:
    """Return whether another thread is searching a node."""
    for other in range(worker.team, worker.team + WORKER_BYTES * worker.team_size, WORKER_BYTES):
        if shared_load(other + PATH + 8 * ply) == key:
            return True
    return False


@kernel
def dismiss_team(worker: Worker) -> None:
    """Tell every thread that the task is over."""
    for other in range(worker.team, worker.team + WORKER_BYTES * worker.team_size, WORKER_BYTES):
        shared_store(other + DISMISSED, 1)
