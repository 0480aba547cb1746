"""Builds opponents/human.bin from a folder of WTHOR files."""

from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from outflank.jobs.ordered import spread
from outflank.jobs.progress import Progress
from outflank.lab.ladder.fitting import Fit
from outflank.lab.ladder.samples import HELD_OUT_YEARS, Samples, gather, wthor_files


def gather_years(
    wthor: Path, folder: Path, since: int, share: float, **spreading: Any
) -> list[Path]:
    """Return a file of samples for each year that is not held out, making any that are missing."""
    found = wthor_files(wthor, since)
    files = {year: path for year, path in found.items() if year not in HELD_OUT_YEARS}
    targets = {year: folder / f"samples-{year}-{share}.npz" for year in files}
    missing = [(files[year], year) for year in files if not targets[year].exists()]
    gathered = spread(partial(_gather, share), missing, **spreading)
    with Progress("Years", len(missing)) as bar, closing(gathered):
        for (_, year), samples in gathered:
            samples.save(targets[year])
            bar.advance()
    return sorted(targets.values())


def fit_model(paths: list[Path], epochs: int) -> Fit:
    """Return a fit to the samples in some files."""
    fit = Fit(Samples.load(paths))
    with Progress("Epochs", epochs) as bar:
        fit.run(epochs, bar.advance)
    return fit


def _gather(share: float, file: tuple[Path, int]) -> Samples:
    return gather(*file, share)
