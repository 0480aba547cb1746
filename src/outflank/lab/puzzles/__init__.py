"""Builds the shipped puzzles from games between the ladder's opponents."""
