"""Who plays how: the ladder, and the model of human moves behind it."""
