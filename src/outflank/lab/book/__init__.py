"""The builder of the opening book."""
