"""Openings: the book of values and counts, and a player's repertoire."""
