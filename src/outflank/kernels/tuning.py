"""Every threshold of the search and the solver, in one place."""

# Scores inside the kernels count in these fractions of a disc; 64 discs fit 16 bits.
DISC = 128
INFINITE = 65 * DISC

# The most empty squares that the null-window solver takes. Above this, the shared table and
# ordering by the evaluation save more time than they cost.
SOLVER_EMPTIES = 12
SELECTIVE_SOLVER_EMPTIES = 8  # fewer, since the solver makes no selective cuts

# Nodes between checks of the clock and the stop flag: some tens of microseconds.
POLL_NODES = 1024

# Move ordering. A move that leaves few replies has a small tree, which matters most in a proof.
REPLY_COST = DISC // 2
SOLVING_REPLY_COST = 3 * DISC
SELECTIVE_REPLY_COST = 2 * DISC  # in a selective search to the end
SORT_SEARCHES_ABOVE = 7  # depth beyond which moves are ordered by shallow searches, a third as deep
SOLVING_SORT_SEARCHES_ABOVE = 15  # plus the selectivity, which makes the trees smaller
SORT_SELECTIVITY = 4
SORT_BELOW, SORT_ABOVE = 8 * DISC, 12 * DISC  # their window, around alpha

# Ordering by the size of a proof. With fewer empty squares, looking ahead costs what it saves.
PROOF_SIZES_FROM = 17
EMPTIES_PER_ROUND = 5  # more empty squares that pay for another round of reply and answer
RIVAL_MOVES, RIVAL_ANSWERS, RIVALS_WITHIN = 3, 2, 7 * DISC  # how many are sized, and how near
SAFE_LEAD, LIKELY_TO_FAIL = 4 * DISC, 5 * DISC  # above the window, and below it
HALVING_EASE = 13 * DISC // 2

# The solver's own ordering, against a cost of 1 for each disc that a move flips.
SOLVER_REPLY_COST, CORNER_REPLY_COST = 32, 20
PARITY_BONUS, CORNER_BONUS, EDGE_FLIP_BONUS = 12, 10, 4

# Depth from which the table is asked about every move before any is searched.
TRANSPOSITIONS_FROM = 6
SOLVING_TRANSPOSITIONS_FROM = SOLVER_EMPTIES + 2  # the table lacks what the solver takes
SOLVER_TRANSPOSITIONS_FROM = 9

# Depth from which threads tell each other of their nodes: subtrees of 0.1 ms or so.
SHARED_FROM = 6
SOLVING_SHARED_FROM = SOLVER_EMPTIES + 1

# Multi-ProbCut. How many standard errors a probe must clear to stand for a deep search,
# in sixteenths. Selectivity 0 never cuts; higher ones cut more.
CUT_CONFIDENCE = (0, 42, 32, 24, 18, 13)
PROBE_SHARE = 8  # the probe's depth, in sixteenths of the search's
PROBES_ABOVE = 3  # at this depth or less, the evaluation is the only probe
DEEPEST_PROBE = 15

# In a search to the end the evaluation is the only probe. These sixteenths of its margin cut a
# node, and drop a move. The gains below are fitted to WTHOR's exact scores.
ENDING_MARGIN, ENDING_MOVE_MARGIN = 32, 17
# Perfect play adds a disc to an estimated lead for every so many, up to a limit.
GAIN_EVERY, MOST_GAIN = 10, 2 * DISC
LAST_MOVE_GAIN = 5 * DISC // 8  # and this, for the side that would move last

# There a move also counts for less with each one searched before it, up to a limit, and for more
# by these tenths of the position's lead over the window, and of its best move's.
LATE_COST, LATEST, FIRST_MOVE_HOPE = 2 * DISC, 4, 3 * DISC // 2
LEAD_HOPE, TOP_LEAD_HOPE = 2, 3
