"""NBoard and GTP, as engine and as host."""
