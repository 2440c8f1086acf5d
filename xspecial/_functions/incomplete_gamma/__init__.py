"""The incomplete gamma functions, and the distributions that are made of them."""

# The first release's pickles name these here.
from .regularised import gammainc, gammaincc, gammainccinv, gammaincinv, log_gammainc, log_gammaincc

__all__ = ["gammainc", "gammaincc", "gammainccinv", "gammaincinv", "log_gammainc", "log_gammaincc"]
