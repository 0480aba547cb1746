"""The one way to spread work: in this process, over local processes or over a Dask cluster."""
