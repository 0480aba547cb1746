"""One thread's state, as the kernels see it. `layout.py` lists the fields."""

from typing import Annotated, Any

import numba
import numpy as np

from outflank.kernels.compiler import Address
from outflank.kernels.layout import OFFSETS, WORKER_FIELDS
from outflank.kernels.llvm.memory import emit_cast
from outflank.kernels.llvm.primitive import primitive

WORKER = np.dtype(
    [(name, kind, (words,) if words > 1 else ()) for name, kind, words in WORKER_FIELDS], align=True
)
WALLS, PATH = OFFSETS["walls"], OFFSETS["path"]
DISMISSED, FINISHED_PLY = OFFSETS["dismissed"], OFFSETS["finished_ply"]

Worker = Annotated[Any, numba.from_dtype(WORKER)]


@primitive(emit_cast)
def worker_at(address: Address) -> Worker:
    """View memory as a worker."""
