"""The host that runs under Pyodide, in a browser's worker. Its JavaScript half is page/site/."""
