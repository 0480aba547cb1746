import pytest

from outflank.engine import ENGINE_VERSION
from outflank.lab.bench import measure


@pytest.mark.slow
def test_the_node_counts_change_only_with_the_engines_version():
    counts = [stage.nodes for stage in measure(threads=1)]
    assert (ENGINE_VERSION, counts) == (4, [392_185, 17_871_892])
