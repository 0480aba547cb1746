"""A trained evaluation: its file format, and its form in memory for the kernels."""

import zipfile
import zlib
from dataclasses import dataclass, fields
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from outflank.engine.kernel_searcher import NETWORKS
from outflank.engine.searcher import Evaluation
from outflank.formats.atomic import atomic_output
from outflank.kernels.llvm.channels import CHANNELS
from outflank.kernels.llvm.memory import aligned_zeros
from outflank.kernels.network import HEADER, PHASE_LENGTH, PHASES, STAGES
from outflank.kernels.tuning import DEEPEST_PROBE, DISC
from outflank.messages import Message
from outflank.native.patterns import (
    VERSION_1_SHAPES,
    Shapes,
    are_valid,
    describe_patterns,
    row_starts,
)
from outflank.rules.errors import ParseError

FORMAT_VERSION = 2
ERROR_TERMS = 8
_HUGE_PAGE = 2 << 20


def error_terms(empties: np.ndarray, depth: np.ndarray, probe: np.ndarray) -> np.ndarray:
    """Return the terms whose weighted sum is the logarithm of a probe's standard error."""
    horizon = (empties - probe) / 30
    gap, seen = np.log(np.clip(depth - probe, 1, 18)), np.log1p(probe)
    terms = (1, horizon, horizon**2, horizon**3, gap, gap**2, gap * horizon, seen)
    return np.stack(np.broadcast_arrays(*terms), axis=-1)


@dataclass(frozen=True, eq=False)
class Weights:
    """The network of `kernels/network.py` for one board size, and the fit of its errors."""

    size: int
    shapes: Shapes
    squared: bool
    rows: np.ndarray
    hidden: np.ndarray
    hidden_bias: np.ndarray
    output: np.ndarray
    output_bias: np.ndarray
    error_fit: np.ndarray

    @classmethod
    def load(cls, path: str | Path) -> "Weights":
        """Read a file, and check every array: the kernels trust their dimensions."""
        try:
            with zipfile.ZipFile(path) as archive:
                arrays = {
                    name.removesuffix(".npy"): np.lib.format.read_array(archive.open(name))
                    for name in archive.namelist()
                }
            version, size = int(arrays.pop("version")), int(arrays.pop("size"))
        except (OSError, ValueError, TypeError, KeyError, zipfile.BadZipFile, zlib.error) as error:
            fault = Message("engine.weights_unreadable", path=str(path), reason=str(error))
            raise ParseError(fault) from None
        if version not in (1, FORMAT_VERSION):
            raise ParseError(Message("engine.weights_version", path=str(path), version=version))
        try:
            if version == 1:
                shapes, squared, channels, phase_length = VERSION_1_SHAPES[size], False, 32, 6
            else:
                shapes = tuple(map(str, arrays.pop("shapes")))
                squared = bool(arrays.pop("squared"))
                channels = int(arrays.pop("channels"))
                phase_length = int(arrays.pop("phase_length"))
        except (KeyError, TypeError, ValueError):
            raise ParseError(Message("engine.weights_shape", path=str(path))) from None
        if channels > CHANNELS or phase_length != PHASE_LENGTH:
            found = Message("engine.network", channels=channels, phase_length=phase_length)
            ours = Message("engine.network", channels=CHANNELS, phase_length=PHASE_LENGTH)
            raise ParseError(
                Message("engine.weights_build", path=str(path), found=found, ours=ours)
            )
        layout = {name: (array.dtype.type, array.shape) for name, array in arrays.items()}
        if not (size in (6, 8) and are_valid(shapes, size) and layout == _layout(shapes, channels)):
            raise ParseError(Message("engine.weights_shape", path=str(path)))
        if channels < CHANNELS:  # Channels of zeros change no score.
            for name, (_, wanted) in _layout(shapes, CHANNELS).items():
                missing = np.subtract(wanted, arrays[name].shape)
                arrays[name] = np.pad(arrays[name], [(0, count) for count in missing])
        return cls(size, shapes, squared, **arrays)

    def save(self, path: Path) -> None:
        """Write a NumPy archive, whole or not at all."""
        arrays = {field.name: getattr(self, field.name) for field in fields(self)}
        arrays |= {"channels": self.rows.shape[1], "phase_length": PHASE_LENGTH}
        with atomic_output(path) as file:
            np.savez_compressed(file, version=FORMAT_VERSION, **arrays)

    @cached_property
    def network(self) -> np.ndarray:
        """The header and rows in one block of memory."""
        size = HEADER.itemsize + self.rows.size
        block = aligned_zeros(size + -size % _HUGE_PAGE, np.uint8, _HUGE_PAGE)
        header = block[: HEADER.itemsize].view(HEADER)
        describe_patterns(header, self.size, self.shapes)
        header["hidden"] = self.hidden.reshape(PHASES, -1, 2, CHANNELS).swapaxes(2, 3)
        header["hidden_bias"], header["output"] = self.hidden_bias, self.output
        header["output_bias"], header["squared"] = self.output_bias, self.squared
        block[HEADER.itemsize : size] = self.rows.view(np.uint8).ravel()
        return block

    @cached_property
    def errors(self) -> np.ndarray:
        """A probe's standard error, by empty squares, depth and the probe's own depth."""
        terms = error_terms(*np.ogrid[:STAGES, :STAGES, : DEEPEST_PROBE + 1])
        discs = np.exp(np.clip(np.nan_to_num(terms @ self.error_fit), 0, 3))
        return np.ascontiguousarray(DISC * discs, np.int32)


def _layout(shapes: Shapes, channels: int) -> dict[str, tuple[type, tuple[int, ...]]]:
    return {
        "rows": (np.int8, (int(row_starts(shapes)[-1]), channels)),
        "hidden": (np.int16, (PHASES, channels, channels)),
        "hidden_bias": (np.int32, (STAGES, channels)),
        "output": (np.int32, (STAGES, channels)),
        "output_bias": (np.int32, (STAGES,)),
        "error_fit": (np.float64, (ERROR_TERMS,)),
    }


def shipped_weights(size: int, evaluation: Evaluation = Evaluation.LEARNED) -> Weights:
    """Return the package's weights, which stay in memory."""
    return _load_once(NETWORKS[size, evaluation])


_load_once = cache(Weights.load)
