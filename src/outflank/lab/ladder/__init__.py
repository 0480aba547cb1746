"""Builds the opponents: the model of human moves, and the ratings."""
