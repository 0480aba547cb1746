"""Why one move is worse than another.

A reason is a difference: what the move lets happen, and what the better move does instead. Finders
read the engine's lines and propose such pairs. `explain.py` drops those whose fault a good move
shares, tests the rest for cause, and keeps the one that explains the most and is easiest to see.
"""
