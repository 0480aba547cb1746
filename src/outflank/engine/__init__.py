"""The engine facade and its deepening, over any host's `Searcher`."""

from pathlib import Path

DATA = Path(__file__).parent / "data"

# Names the search and the network together. Whatever stores the engine's estimates records it.
# It goes up whenever the bench's node counts change, which a test enforces.
ENGINE_VERSION = 4
