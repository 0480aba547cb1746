"""Writes a NumPy archive that is larger than memory."""

import zipfile
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


class Columns:
    """Arrays that grow a block at a time. An archive holds them in turn, so each waits on disk."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._stack = folder, ExitStack()
        self._files: dict[str, IO[bytes]] = {}
        self._blocks: dict[str, list[tuple[int, np.dtype[Any]]]] = {}

    def add(self, block: Mapping[str, Array]) -> None:
        """Append rows to some of the arrays."""
        for name, rows in block.items():
            if name not in self._files:
                self._files[name] = self._stack.enter_context(TemporaryFile(dir=self._folder))  # noqa: SIM115
            np.save(self._files[name], np.ascontiguousarray(rows))
            self._blocks.setdefault(name, []).append((len(rows), rows.dtype))

    def write(self, output: IO[bytes], expand: Callable[[str, Array], Array], packed: bool) -> None:
        """Write each array, as `expand` makes it from its name and its rows."""
        method = zipfile.ZIP_DEFLATED if packed else zipfile.ZIP_STORED
        with zipfile.ZipFile(output, "w", method, compresslevel=1) as archive:
            for name, file in self._files.items():
                lengths, dtypes = zip(*self._blocks[name], strict=True)
                widest = np.result_type(*set(dtypes))  # Each block has its own width of text.
                file.seek(0)
                with file, archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                    for number in range(len(lengths)):
                        rows = expand(name, np.load(file).astype(widest, copy=False))
                        if number == 0:
                            header = np.lib.format.header_data_from_array_1_0(rows)
                            header["shape"] = (sum(lengths), *rows.shape[1:])
                            np.lib.format.write_array_header_1_0(member, header)
                        member.write(np.ascontiguousarray(rows).data)

    def close(self) -> None:
        """Delete what was waiting."""
        self._stack.close()
