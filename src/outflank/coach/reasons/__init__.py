"""Why one move is worse than another.

Finders read the board and the engine's two lines, and propose reasons that are true of them. Each
comes with a test of cause, which takes its motif away and measures how much of the loss goes too.
`explain.py` keeps the reason that accounts for the most and is the easiest to see.
"""
