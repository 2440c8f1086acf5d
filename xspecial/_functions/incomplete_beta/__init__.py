"""The incomplete beta function, and the distributions that are made of it."""

# The first release's pickles name these here.
from .regularised import betainc, betaincc, betaincinv, stdtr, stdtrit

__all__ = ["betainc", "betaincc", "betaincinv", "stdtr", "stdtrit"]
