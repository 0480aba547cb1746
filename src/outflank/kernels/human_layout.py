"""The memory of the model of human moves. Plain Python, so that any host can read it."""

import struct
from itertools import accumulate

# A move is described by this many 64-bit words. Each set bit picks a row of the model.
FEATURE_WORDS = 10
FEATURES = 64 * FEATURE_WORDS
SQUARE_CLASSES = 10  # the squares that differ by more than a symmetry; each has its own rows
WIDTH, HIDDEN, OUTPUTS = 64, 32, 2

# The model's file: the rows as bytes with 128 added, then three arrays of 32-bit numbers.
HIDDEN_WEIGHTS, HIDDEN_BIAS, OUTPUT_WEIGHTS, MODEL_BYTES = accumulate(
    (SQUARE_CLASSES * FEATURES * WIDTH, 4 * HIDDEN * WIDTH, 4 * HIDDEN, 4 * OUTPUTS * HIDDEN)
)
HIDDEN_SHIFT, OUTPUT_SHIFT = 16, 12  # fixed-point scales

# The search that the model was fitted with, and the largest loss in discs that it tells apart.
FITTED_DEPTH, FITTED_EXACT_FROM, LARGEST_LOSS = 4, 10, 24

# What `weigh_moves` writes for each move: its features, then these words.
CLASS, SQUARE, FLIPPED, LOSS, LOGIT, LOGIT_PER_SKILL, RECORD_WORDS = range(
    FEATURE_WORDS, FEATURE_WORDS + 7
)
RECORD = struct.Struct(f"<{8 * SQUARE}xqQqqq")  # reads a record from `SQUARE` on
RECORDS_BYTES = 64 * RECORD.size
