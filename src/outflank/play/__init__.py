"""A game between two seats, as a value with pure transitions. Nothing here stores anything."""
