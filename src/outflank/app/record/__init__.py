"""What a player keeps: results, trends, settings and data."""
