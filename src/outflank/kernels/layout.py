"""The memory that a host prepares for the kernels. Plain Python, so that any host can read it."""

from itertools import accumulate

MAX_PLY = 192  # room for 64 moves, a pass after each, and the probes nested inside them
NO_MOVE = 64

# Values of `unwind` and `finished_ply`.
NEVER = MAX_PLY  # no node is being abandoned
ABANDON = -1  # the whole search is

LEARNED, POSITIONAL, STRATEGIC = range(3)  # values of `evaluation`

BUCKET_BYTES = 64  # of the transposition table
EPOCHS = 1 << 23
AGES = 1 << 7
SOLVER_CACHE_BITS = 16  # no fewer: the bounds take the place of these bits in an entry
SOLVER_ENTRY_BYTES = 16
SOLVER_CACHE_BYTES = SOLVER_ENTRY_BYTES << SOLVER_CACHE_BITS
ROW_OFFSETS_BYTES = 256  # where one position's rows lie in the network
ROWS_BYTES = 65 * ROW_OFFSETS_BYTES  # for a position, and for a move on each square
ESTIMATE_CACHE_BITS = 13
# Room for a move on every square. Most entries use one cache line, and an odd number of lines
# spreads those over the whole of the processor's cache.
ESTIMATE_ENTRY_BYTES = 5 * 64
SCRATCH_BYTES = ROWS_BYTES + (ESTIMATE_ENTRY_BYTES << ESTIMATE_CACHE_BITS)

# A worker is one thread's state. Each field is a name, a NumPy type and a count of 64-bit words.
WORKER_FIELDS = (
    # The board.
    ("walls", "u8", 4),  # squares at the end of a line, for each direction
    ("quadrants", "u8", 4),
    ("board", "u8", 1),
    ("corners", "u8", 1),
    ("squares", "i8", 1),
    ("centre", "u8", 1),  # the squares that Reversi fills first; none in Othello
    # The evaluation.
    ("evaluation", "i8", 1),
    ("network", "i8", 1),  # the address of `Weights.network`
    ("errors", "i8", 1),  # and of `Weights.errors`
    ("scratch", "i8", 1),
    # What is remembered.
    ("table", "i8", 1),
    ("table_buckets", "u8", 1),
    ("epoch", "i8", 1),  # entries of another epoch count as absent
    ("age", "i8", 1),  # entries of another age are replaced first
    ("solver_cache", "i8", 1),
    # The task.
    ("selectivity", "i8", 1),
    ("twins", "u8", 1),  # moves at the root that only mirror another
    ("deadline", "i8", 1),
    ("node_limit", "i8", 1),
    ("stop_flag", "i8", 1),  # the address of the caller's signal
    ("halt_flag", "i8", 1),  # and of the engine's own
    ("team", "i8", 1),  # the address of the first worker
    ("team_size", "i8", 1),
    ("address", "i8", 1),
    # Progress.
    ("nodes", "i8", 1),
    ("next_poll", "i8", 1),
    ("unwind", "i8", 1),  # nodes deeper than this ply return at once
    ("best_move", "i8", 1),
    ("best_score", "i8", 1),
    ("ranked_key", "u8", 1),  # the position about to be searched, if its parent evaluated it
    ("ranked_value", "i8", 1),
    ("killers", "u8", 65),  # the last move to cut at the horizon, by empty squares
    # What other threads write and read, on cache lines of its own.
    ("padding", "i8", 8),
    ("dismissed", "u8", 1),
    ("finished_ply", "u8", 1),  # of a node on this worker's path that another has finished
    ("second_padding", "i8", 8),
    ("path", "u8", MAX_PLY),
)
*_STARTS, WORKER_BYTES = accumulate((8 * words for *_, words in WORKER_FIELDS), initial=0)
OFFSETS = {field[0]: start for field, start in zip(WORKER_FIELDS, _STARTS, strict=True)}
