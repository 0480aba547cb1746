"""Matches between bots, levels, settings of our engine and outside engines."""
