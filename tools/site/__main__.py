"""`python -m tools.site FOLDER`, which `make site` runs."""

from pathlib import Path

import typer

from outflank.rules.errors import OutflankError
from tools.site.build import build_site
from tools.site.tools import find_tools


def main(folder: Path, pyodide: Path = Path("node_modules/pyodide")) -> None:
    """Write the site to a folder, from which any static host can serve it."""
    try:
        size = build_site(folder, find_tools(pyodide))
    except OutflankError as error:
        typer.echo(error, err=True)
        raise typer.Exit(2) from None
    print(f"{folder}: {size / 1e6:.1f} MB")


typer.run(main)
