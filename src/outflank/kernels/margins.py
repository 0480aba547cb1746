"""How far from the window an estimate must lie for a selective search to trust it."""

from outflank.kernels import tuning
from outflank.kernels.compiler import inline
from outflank.kernels.llvm.memory import int32s_at
from outflank.kernels.network import STAGES
from outflank.kernels.worker import Worker


@inline
def cut_margin(worker: Worker, empties: int, depth: int, probe: int) -> int:
    """Return how far a probe must clear the window to stand for a search `depth` deep."""
    error = int32s_at(worker.errors)[
        (empties * STAGES + depth) * (tuning.DEEPEST_PROBE + 1) + probe
    ]
    return int(error * tuning.CUT_CONFIDENCE[worker.selectivity] >> 4)


@inline
def as_estimate(margin: int, empties: int) -> int:
    """Return the evaluation that foretells a final margin.

    The network learned from games of shallow searches, so perfect play makes more of a lead,
    and of having the last move.
    """
    gain = max(-tuning.MOST_GAIN, min(tuning.MOST_GAIN, margin // tuning.GAIN_EVERY))
    return margin - gain - (tuning.LAST_MOVE_GAIN if empties & 1 else -tuning.LAST_MOVE_GAIN)


@inline
def final_at_most(bound: int) -> int:
    """Return the highest final margin within an upper bound. A finished game's margin is even."""
    return bound - bound % (2 * tuning.DISC)


@inline
def hopeless_below(worker: Worker, empties: int, depth: int, alpha: int) -> int:
    """Return the evaluation that a move needs to be worth a search."""
    margin = cut_margin(worker, empties - 1, depth - 1, 0)
    if depth == empties:
        return as_estimate(alpha, empties) - (margin * tuning.ENDING_MOVE_MARGIN >> 4)
    return alpha - margin


@inline
def late_move_cost(tried: int, lead: int, top_lead: int) -> int:
    """Return what to take off a move's evaluation, in a search to the end, before dropping it.

    Each move that has failed makes the next less likely to succeed. It is more likely if the
    position's evaluation and its best move's have a lead over the window.
    """
    hope = (tuning.LEAD_HOPE * lead + tuning.TOP_LEAD_HOPE * top_lead) // 10
    return tuning.LATE_COST * min(tried, tuning.LATEST) - tuning.FIRST_MOVE_HOPE - hope
