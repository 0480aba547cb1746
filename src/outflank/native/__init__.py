"""The threads, memory and weights with which the compiled kernels search."""
