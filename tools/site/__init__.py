"""The builder of the site: Outflank as static files that run in a browser."""
