import json
from pathlib import Path

import pytest

from outflank.lab.page_support import Support

DATA = Path(__file__).parents[2] / "node_modules" / "@mdn" / "browser-compat-data" / "data.json"


@pytest.mark.slow
def test_what_is_too_new_is_named_and_nothing_else():
    if not DATA.exists():
        pytest.skip("MDN's data is not installed: run npm ci")
    support = Support(json.loads(DATA.read_bytes()))
    styles = """
        a:has(b), a:is(b):hover { color: light-dark(red, blue); height: min(1svh, 2px) }
        @media (width < 9px) { a { field-sizing: initial; & b { display: grid } } }
        @starting-style { a { color: color-mix(in srgb, red, blue) } } /* :popover-open */
    """
    too_new = [":has", "@starting-style", "color-mix()", "field-sizing", "light-dark()", "nesting"]
    assert support.lacking(styles, ".css") == too_new
    script = """
        AbortSignal.any([AbortSignal.timeout(1)]); list.toSorted().findLast(f); // Object.groupBy()
        requestIdleCallback(f); document.startViewTransition?.(f); h("dialog", { closedby: "any" });
    """
    too_new = [".toSorted()", "<dialog closedby>", "AbortSignal.any", "requestIdleCallback"]
    assert support.lacking(script, ".js") == too_new
