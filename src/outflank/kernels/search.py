"""Principal-variation search, for the middle game and for the top of a proof alike.

A pass costs no depth, so a search as deep as there are empty squares reaches the end of every
line. With selectivity 0 it is then a proof: it takes bounds only from table entries that are as
deep and not selective, and estimates do no more than order its moves. With selectivity above 0,
Multi-ProbCut drops the nodes that a shallow search, the probe, puts far outside the window.

`supply` is the mover's discs in hand under the Reversi rules, and 0 in Othello.
"""

from outflank.kernels import tuning
from outflank.kernels.bitboards import NOTHING, final_margin, flips, legal_moves
from outflank.kernels.compiler import (
    Address,
    Bitboard,
    bitboard,
    entry,
    inline,
    kernel,
    quick_entry,
    step,
)
from outflank.kernels.estimate_cache import entry_for, estimate_key
from outflank.kernels.evaluation import best_by_evaluation, evaluate, hand_down, recall_or_evaluate
from outflank.kernels.layout import ABANDON, LEARNED, NEVER, NO_MOVE
from outflank.kernels.llvm.bits import bit, first_square, popcount, without_first
from outflank.kernels.llvm.memory import IntList, int_list, prefetch
from outflank.kernels.margins import (
    as_estimate,
    cut_margin,
    final_at_most,
    hopeless_below,
    late_move_cost,
)
from outflank.kernels.ordering import estimate_moves, take_best
from outflank.kernels.proof_size import promote_small_proofs
from outflank.kernels.solver import FEWEST_EMPTIES, solve_null_window
from outflank.kernels.stability import stability_ceiling
from outflank.kernels.table import bucket_of, covers, look_up, record, unpack
from outflank.kernels.team import (
    dismiss_team,
    enter,
    interrupted,
    is_shared,
    is_taken,
    leave,
    node_key,
)
from outflank.kernels.tuning import DISC, INFINITE
from outflank.kernels.worker import Worker, worker_at

UNDECIDED = 2 * INFINITE  # what a shortcut returns when it does not apply
_ANY_SELECTIVITY = len(tuning.CUT_CONFIDENCE)


@inline
def open_squares(worker: Worker, mover: Bitboard, opponent: Bitboard, supply: int) -> Bitboard:
    """Return the squares that the mover may play, under either set of rules."""
    empty: Bitboard = worker.board & ~(mover | opponent)
    if worker.centre:
        if supply == 0:
            return NOTHING
        if worker.centre & empty:
            return bitboard(empty & worker.centre)
    return legal_moves(mover, opponent, empty)


@kernel
def _transposition_cut(
    worker: Worker, mover: Bitboard, opponent: Bitboard, moves: Bitboard, beta: int, depth: int
) -> int:
    """Return a score of at least `beta` if the table already has one for some move."""
    rest = moves
    while rest:
        square = first_square(rest)
        rest = without_first(rest)
        flipped = flips(mover, opponent, square)
        prefetch(bucket_of(worker, opponent ^ flipped, mover | flipped | bit(square)))
    while moves:
        square = first_square(moves)
        moves = without_first(moves)
        flipped = flips(mover, opponent, square)
        data = look_up(worker, opponent ^ flipped, mover | flipped | bit(square), 0)
        score = -unpack(data)[1]
        if score >= beta and covers(data, depth - 1, worker.selectivity):
            record(worker, mover, opponent, 0, depth, score, INFINITE, square)
            return score
    return UNDECIDED


@inline
def _ending_cut(worker: Worker, empties: int, guess: int, beta: int) -> int:
    """Return the bound of a null window if the evaluation says that the game will end beyond it.

    In a search to the end, deeper probes cost as much as they save.
    """
    lead = guess - as_estimate(beta, empties)
    if 16 * abs(lead) < tuning.ENDING_MARGIN * cut_margin(worker, empties, empties, 0):
        return UNDECIDED
    return -final_at_most(-beta) if lead > 0 else final_at_most(beta - 1)


@step
def _probcut(
    worker: Worker,
    mover: Bitboard,
    opponent: Bitboard,
    supply: int,
    guess: int,
    beta: int,
    depth: int,
    ply: int,
) -> int:
    """Return the bound of a null window if a probe shows that it very likely holds."""
    empties = popcount(worker.board & ~(mover | opponent))
    if depth == empties:
        return _ending_cut(worker, empties, guess, beta)
    # A probe ends on the same player's move as the search, since estimates swing with the turn.
    probe = (
        min(tuning.DEEPEST_PROBE, depth * tuning.PROBE_SHARE // 32 * 2 + depth % 2)
        if depth > tuning.PROBES_ABOVE
        else 0
    )
    high = guess >= beta
    margin = cut_margin(worker, empties, depth, probe)
    distance = guess - beta if high else beta - 1 - guess
    # Far from the window the evaluation is enough; very near it, a probe would be wasted.
    cut = 2 * distance >= 3 * cut_margin(worker, empties, depth, 0)
    if not cut and probe > 0 and 4 * distance >= margin:
        bound = beta + margin if high else beta - margin
        if abs(bound) < DISC * worker.squares:
            score = search(worker, mover, opponent, supply, bound - 1, bound, probe, ply + 1)
            cut = (score >= bound) == high
    if not cut:
        return UNDECIDED
    return beta if high else beta - 1


@step
def _rank_moves(
    worker: Worker,
    mover: Bitboard,
    opponent: Bitboard,
    supply: int,
    moves: Bitboard,
    alpha: int,
    beta: int,
    depth: int,
    ply: int,
    ranks: IntList,
    estimates: IntList,
) -> None:
    """Rank moves by evaluation and fewest replies, and in a large tree by looking further."""
    empties = popcount(worker.board & ~(mover | opponent))
    solving = depth == empties
    selectivity, reply_cost = worker.selectivity, tuning.REPLY_COST
    if solving:
        reply_cost = tuning.SELECTIVE_REPLY_COST if selectivity else tuning.SOLVING_REPLY_COST
    estimate_moves(worker, mover, opponent, moves, reply_cost, ranks, estimates)
    if solving and not selectivity and beta - alpha == 1:
        if empties >= tuning.PROOF_SIZES_FROM:
            promote_small_proofs(worker, mover, opponent, moves, beta, ranks, estimates)
        return
    above = tuning.SORT_SEARCHES_ABOVE
    if solving:
        above = tuning.SOLVING_SORT_SEARCHES_ABOVE + selectivity
    sort_depth = (depth - above) // 3
    if sort_depth < 1 or not without_first(moves):
        return
    if worker.evaluation == LEARNED and (selectivity or solving):
        worker.selectivity = tuning.SORT_SELECTIVITY
    floor, ceiling = (
        max(-INFINITE, alpha - tuning.SORT_BELOW),
        min(INFINITE, alpha + tuning.SORT_ABOVE),
    )
    for index in range(popcount(moves)):
        square = ranks[index] & 63
        if estimates[square] > floor - 4 * DISC:
            flipped = flips(mover, opponent, square)
            replier, after = opponent ^ flipped, mover | flipped | bit(square)
            value = -search(worker, replier, after, supply, -ceiling, -floor, sort_depth, ply + 1)
            ranks[index] += value - estimates[square] << 8
    worker.selectivity = selectivity


@step
def _search_moves(
    worker: Worker,
    mover: Bitboard,
    opponent: Bitboard,
    supply: int,
    moves: Bitboard,
    hint: int,
    guess: int,
    alpha: int,
    beta: int,
    depth: int,
    ply: int,
) -> tuple[int, int]:
    """Return the best score, and its move if it is above `alpha`.

    `supply` is the replier's, and `guess` is what the position was expected to score.
    """
    empties = popcount(worker.board & ~(mover | opponent))
    shared = is_shared(worker, depth - 1, empties - 1)
    ranks, estimates = int_list(), int_list()
    best, best_move, ranked, deferred = -INFINITE, NO_MOVE, 0, NOTHING
    may_drop = worker.selectivity > 0 and beta - alpha == 1
    hopeless = hopeless_below(worker, empties, depth, alpha) if may_drop else -INFINITE
    tried, top = 0, -INFINITE  # the moves searched so far, and the highest evaluation met

    while alpha < beta and worker.unwind > ply:
        # The table's move comes first, and often spares the ranking of the others.
        if hint != NO_MOVE and moves & bit(hint):
            square = hint
            moves ^= bit(hint)
        elif moves or ranked:
            if moves:
                _rank_moves(
                    worker,
                    mover,
                    opponent,
                    supply,
                    moves,
                    alpha,
                    beta,
                    depth,
                    ply,
                    ranks,
                    estimates,
                )
                ranked, moves = popcount(moves), NOTHING
            square = take_best(ranks, ranked) & 63
            ranked -= 1
            top = max(top, estimates[square])
            cost = late_move_cost(tried, guess - alpha, top - alpha) if depth == empties else 0
            if may_drop and estimates[square] - cost < hopeless:
                best = max(best, final_at_most(alpha) if depth == empties else alpha)
                continue
        elif deferred:
            square, deferred, shared = first_square(deferred), without_first(deferred), False
        else:
            break

        flipped = flips(mover, opponent, square)
        replier, after = opponent ^ flipped, mover | flipped | bit(square)
        prefetch(bucket_of(worker, replier, after))
        prefetch(entry_for(worker, estimate_key(worker, replier, after)))
        first = best == -INFINITE
        if shared and not first and is_taken(worker, node_key(replier, after, depth - 1), ply + 1):
            deferred |= bit(square)
            continue
        if square != hint:
            hand_down(worker, replier, after, -estimates[square])
        limit, tried = beta if first else alpha + 1, tried + 1
        score = -search(worker, replier, after, supply, -limit, -alpha, depth - 1, ply + 1)
        if limit <= score < beta:
            score = -search(worker, replier, after, supply, -beta, -alpha, depth - 1, ply + 1)

        best = max(best, score)
        if score > alpha and worker.unwind > ply:
            alpha, best_move = score, square
            if ply == 0:
                worker.best_move, worker.best_score = square, score
    return best, best_move


@step
def _search_node(
    worker: Worker,
    mover: Bitboard,
    opponent: Bitboard,
    supply: int,
    alpha: int,
    beta: int,
    depth: int,
    ply: int,
) -> int:
    """Try each shortcut in turn, then the moves, and record the result."""
    empty = worker.board & ~(mover | opponent)
    solving = depth == popcount(empty)
    other_supply = popcount(empty) - supply if worker.centre else 0
    moves = open_squares(worker, mover, opponent, supply)
    if ply == 0:
        moves &= ~worker.twins
    if not moves:
        if not open_squares(worker, opponent, mover, other_supply):
            return DISC * final_margin(mover, opponent, worker.squares)
        return -search(worker, opponent, mover, other_supply, -beta, -alpha, depth, ply + 1)

    data = look_up(worker, mover, opponent, supply)
    lower, upper, hint = unpack(data)
    guess = alpha
    if ply > 0:
        # A shallower search chose its move with no regard for the size of a proof.
        if solving and not worker.selectivity and not covers(data, depth, _ANY_SELECTIVITY):
            hint = NO_MOVE
        if covers(data, depth, worker.selectivity):
            if lower >= beta or lower == upper:
                return lower
            if upper <= alpha:
                return upper
        if solving:
            ceiling = DISC * stability_ceiling(worker, opponent, empty, alpha // DISC)
            if ceiling <= alpha:
                return ceiling
        if worker.selectivity and beta - alpha == 1 and not worker.centre & empty:
            guess = recall_or_evaluate(worker, mover, opponent)
            score = _probcut(worker, mover, opponent, supply, guess, beta, depth, ply)
            if score != UNDECIDED:
                return score
        least = tuning.SOLVING_TRANSPOSITIONS_FROM if solving else tuning.TRANSPOSITIONS_FROM
        if depth >= least and not worker.centre:
            score = _transposition_cut(worker, mover, opponent, moves, beta, depth)
            if score != UNDECIDED:
                return score

    score, move = _search_moves(
        worker, mover, opponent, other_supply, moves, hint, guess, alpha, beta, depth, ply
    )
    if worker.unwind > ply:
        lower, upper = score if score > alpha else -INFINITE, score if score < beta else INFINITE
        record(worker, mover, opponent, supply, depth, lower, upper, move)
    return score


@kernel
def search(
    worker: Worker,
    mover: Bitboard,
    opponent: Bitboard,
    supply: int,
    alpha: int,
    beta: int,
    depth: int,
    ply: int,
) -> int:
    """Return the mover's score if it lies between `alpha` and `beta`, or else a bound on it.

    The result means nothing if `worker.unwind` is left below `ply`.
    """
    if interrupted(worker, ply):
        return 0
    empty = worker.board & ~(mover | opponent)
    empties = popcount(empty)
    depth = min(depth, empties)
    if ply > 0 and depth == empties:
        most = tuning.SELECTIVE_SOLVER_EMPTIES if worker.selectivity else tuning.SOLVER_EMPTIES
        if FEWEST_EMPTIES <= empties <= most and beta - alpha == 1 and not worker.centre:
            return DISC * solve_null_window(worker, mover, opponent, alpha // DISC)
    elif ply > 0 and depth <= 1:
        if worker.centre & empty:
            return 0
        if depth == 0:
            return evaluate(worker, mover, opponent)
        return best_by_evaluation(worker, mover, opponent, beta)

    worker.nodes += 1
    shared = ply > 0 and is_shared(worker, depth, empties)
    if shared:
        enter(worker, node_key(mover, opponent, depth), ply)
    while True:
        score = _search_node(worker, mover, opponent, supply, alpha, beta, depth, ply)
        if worker.unwind != ply:
            break
        worker.unwind = NEVER  # another thread finished this node: look in the table again
    if shared:
        leave(worker, node_key(mover, opponent, depth), ply)
    return score


@entry
def search_root(
    address: Address,
    mover: Bitboard,
    opponent: Bitboard,
    supply: int,
    alpha: int,
    beta: int,
    depth: int,
    selectivity: int,
    ply: int,
    twins: Bitboard,
) -> tuple[bool, int, int, int]:
    """Search as one of a team, and dismiss the rest on finishing.

    Returns whether the search finished, its score, and the best move so far with its score.
    Only a search at ply 0 looks for a move; at ply 1 it may take any shortcut to the score.
    At ply 0 the moves in `twins` are left out.
    """
    worker = worker_at(address)
    worker.selectivity, worker.unwind, worker.best_move = selectivity, NEVER, NO_MOVE
    worker.next_poll, worker.twins = worker.nodes, twins
    score = search(worker, mover, opponent, supply, alpha, beta, depth, ply)
    worker.twins = NOTHING
    if worker.team_size > 1:
        dismiss_team(worker)
    return worker.unwind != ABANDON, score, worker.best_move, worker.best_score


@quick_entry
def table_move(address: Address, mover: Bitboard, opponent: Bitboard, supply: int) -> int:
    """Return the table's move for a position, or `NO_MOVE`."""
    return unpack(look_up(worker_at(address), mover, opponent, supply))[2]
