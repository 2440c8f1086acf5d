"""A standard normal distribution cut to [low, high] in its upper tail, on any library's arrays.

At 1000 deviations the interval's probability is about 10^-217151, so it is kept as a logarithm.
"""

import math

import numpy as np

import xspecial


def log_mass(low, high):
    return xspecial.logdiffexp(xspecial.log_ndtr(-low), xspecial.log_ndtr(-high))


def log_pdf(x, low, high):
    return -x * x / 2 - math.log(2 * math.pi) / 2 - log_mass(low, high)


def quantile(p, low, high):
    beyond = xspecial.logaddexp(xspecial.log_ndtr(-high), xspecial.log1p(-p) + log_mass(low, high))
    return -xspecial.ndtri_exp(beyond)


def mean(low, high):
    """Moving the interval along changes its log-probability at minus the mean."""
    return -xspecial.jvp(log_mass, (low, high), (1, 1))[1]


if __name__ == "__main__":
    low, high = np.array([1000.0]), np.array([1000.002])
    print("quartiles less 1000:", quantile(np.array([0.25, 0.5, 0.75]), low, high) - 1000)
    print("mean less 1000:", mean(low, high) - 1000)
    print("log-density at 1000:", log_pdf(low, low, high))
