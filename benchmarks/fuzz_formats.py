"""Fuzz the readers with Atheris (installed apart): games or an OutflankError, promptly.

python -m benchmarks.fuzz_formats CORPUS_FOLDER -max_total_time=240

The options are libFuzzer's. An input that fails is saved in the current folder.
"""

import io
import sys
import zipfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["outflank.formats"]):
    from outflank.formats.reading import parse_games

from tests.formats.test_fuzz import seed_files

INPUTS = Path(__file__).parents[1] / "tests/formats/inputs"


def read(data: bytes) -> None:
    """Read some bytes, and put every error and note into words."""
    list(parse_games(data, on_error=str, on_note=str))
    # As text too, since damage soon makes a file count as binary.
    list(parse_games(data.decode(errors="replace"), on_error=str, on_note=str))


def main() -> None:
    """Put a file of each kind in the corpus, and fuzz."""
    seeds = seed_files() | {path.name: path.read_bytes() for path in INPUTS.iterdir()}
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("games.pgn", seeds["pgn"])
    corpus = Path(sys.argv[1])
    corpus.mkdir(parents=True, exist_ok=True)
    for name, data in (seeds | {"zip": packed.getvalue()}).items():
        (corpus / name).write_bytes(data)
    atheris.Setup([sys.argv[0], "-timeout=5", "-max_len=4096", *sys.argv[1:]], read)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
