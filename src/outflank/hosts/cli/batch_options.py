"""The options shared by every command that spreads its work."""

from pathlib import Path
from typing import Annotated

import typer

_PANEL = "Many at once"

Workers = Annotated[
    int | None,
    typer.Option(
        "--workers",
        min=1,
        metavar="N",
        help="Worker processes on this machine.",
        show_default="one for each core",
        rich_help_panel=_PANEL,
    ),
]
Scheduler = Annotated[
    str | None,
    typer.Option(
        "--scheduler",
        metavar="ADDRESS",
        help="Use the workers of this Dask scheduler instead.",
        rich_help_panel=_PANEL,
    ),
]
Output = Annotated[
    Path | None,
    typer.Option(
        "--output",
        "-o",
        metavar="FILE",
        dir_okay=False,
        help="Write the results here. If interrupted, the same command carries on.",
        rich_help_panel=_PANEL,
    ),
]
Folder = Annotated[
    Path, typer.Argument(metavar="FOLDER", file_okay=False, help="Holds the work and the result.")
]
