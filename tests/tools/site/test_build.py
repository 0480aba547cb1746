"""What the builder refuses, and what it finds out for itself."""

import pytest

from outflank import OutflankError
from tools.site.build import build_site
from tools.site.libraries import libraries_of
from tools.site.tools import Tools, find_tools


def test_each_missing_tool_is_named_with_where_it_comes_from(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(OutflankError, match=r"Node.js.*nodejs.*wasm-ld.*lld.*Pyodide.*npm ci"):
        find_tools(tmp_path)


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(OutflankError, match="holds other files"):
        build_site(tmp_path, Tools("node", "wasm-ld", tmp_path))
    assert (tmp_path / "index.html").read_text() == "mine"


@pytest.mark.slow
def test_a_library_imported_anywhere_comes_with_what_it_requires():
    source = b"import json, outflank.rules\ndef read():\n    from openpyxl.cell import Cell"
    assert [each.name for each in libraries_of([source])] == ["et_xmlfile", "openpyxl"]
