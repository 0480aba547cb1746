"""The third-party libraries that the site carries: those that its Python imports."""

import ast
from collections.abc import Iterable
from importlib.metadata import Distribution, distribution, packages_distributions

from packaging.requirements import Requirement

_UNUSED = {"tzdata"}  # dateutil requires it, but only to look up a time zone by its place.


def libraries_of(sources: Iterable[bytes]) -> list[Distribution]:
    """Return the libraries that some modules import, and all that those require.

    Each must be pure Python, or be able to do without its extensions.
    """
    owners = packages_distributions()
    waiting = [name for package in imported_by(sources) for name in owners.get(package, ())]
    found: dict[str, Distribution] = {}
    while waiting:
        library = distribution(waiting.pop())
        if library.name not in {*found, *_UNUSED}:
            found[library.name] = library
            for needed in map(Requirement, library.requires or ()):
                if not needed.marker or needed.marker.evaluate({"extra": ""}):
                    waiting.append(needed.name)
    return [found[name] for name in sorted(found)]


def imported_by(sources: Iterable[bytes]) -> set[str]:
    """Return the other top-level packages that some modules import."""
    return {package for source in sources for package in _imports(source)} - {"outflank"}


def _imports(source: bytes) -> Iterable[str]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (each.name.partition(".")[0] for each in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module.partition(".")[0]
