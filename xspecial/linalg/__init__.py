"""Linear algebra on real and complex arrays of any library, with derivatives."""

from ._products import addmm, cross, dot, matmul

__all__ = ["addmm", "cross", "dot", "matmul"]
