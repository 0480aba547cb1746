"""A tournament for rooms, real boards and bots: its pairing, standings and reports."""
