"""Operations that Python lacks, such as vectors and atomics, written as LLVM IR.

Each is declared as an annotated function with no body, so kernels that use them type-check and
read as ordinary Python. All are portable IR: LLVM picks the instructions for the host.
"""
