"""Bernoulli's numbers."""

import math
import operator
from functools import cache

import numpy as np

# The last one that a double holds.
_LAST_FINITE = 258


@cache
def _even_numbers() -> list[float]:
    """Return B_2, B_4, ..., from the tangent numbers T_k, which are whole."""
    count = _LAST_FINITE // 2
    tangent = [math.factorial(k) for k in range(count)]
    for k in range(1, count):
        for j in range(k, count):
            tangent[j] = (j - k) * tangent[j - 1] + (j - k + 2) * tangent[j]
    return [(-1) ** (k - 1) * 2 * k * t / (4**k * (4**k - 1)) for k, t in enumerate(tangent, 1)]


def bernoulli(n: int) -> np.ndarray:
    """List the Bernoulli numbers from B_0 to B_n.

    ``x / expm1(x) = sum(bernoulli(n)[k] * x**k / factorial(k)), as n grows``

    Its one argument is a length and not an array, so the result is always NumPy's, in float64.

    Parameters
    ----------
    n : int
        The index of the last number. A whole float will do.

    Special values
    --------------
    B_1 is -1/2, and the later odd ones are 0. From B_260 on, the even ones are infinite, with their
    signs.

    Notes
    -----
    The tangent numbers are found in Python's integers, by additions and small products. Each
    Bernoulli number is then one quotient of integers.

    Accuracy
    --------
    Correctly rounded.

    References
    ----------
    - DLMF 24.2 (definition), https://dlmf.nist.gov/24.2
    - DLMF 24.15 (tangent numbers), https://dlmf.nist.gov/24.15
    - Brent and Harvey, Fast computation of Bernoulli, Tangent and Secant numbers, arXiv:1108.0286

    Examples
    --------
    >>> bernoulli(4)
    array([ 1.        , -0.5       ,  0.16666667,  0.        , -0.03333333])
    """
    is_whole_float = isinstance(n, float | np.floating) and n % 1 == 0
    try:
        last = int(n) if is_whole_float else operator.index(n)
    except TypeError:
        raise TypeError(f"bernoulli: `n` must be one whole number, not {n!r}") from None
    if last < 0:
        raise ValueError(f"bernoulli: `n` must not be negative, and is {last}")
    numbers = np.zeros(last + 1)
    numbers[2::4], numbers[4::4] = np.inf, -np.inf
    numbers[:2] = [1, -0.5][: last + 1]
    numbers[2 : _LAST_FINITE + 1 : 2] = _even_numbers()[: last // 2]
    return numbers
