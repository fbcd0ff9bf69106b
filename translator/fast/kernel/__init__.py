"""The replay kernel: it scans a clean game, plays it and writes it. It knows no language.

`scanner`, `masks` and `numbers` stand apart, and play nothing. They hold the loops over every byte
that the swap of letters, `--drop` and `-i` need.

These modules are plain Python. Where a C compiler is at hand, Cython compiles them when the package
is built, with the C types of the .pxd files beside them. Bounds checks stay on.
"""
