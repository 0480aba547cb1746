"""Talking to other programs: their processes, their lines and their clocks."""
