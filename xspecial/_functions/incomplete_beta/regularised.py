"""The incomplete beta function, Student's distribution and their inverses."""

from ..._core.typing import Array, ArrayLike
from ..._dispatch import elementwise
from ..._rules import NegatedPartials, Partials, quantile_function, with_partials

# Each derivative is one kernel call; _kernels/incomplete_beta/partial.h has the formulas.
_betainc_rule = Partials("betainc", "a", "b", "x")
_betainc = elementwise("betainc", "a", "b", "x", derivative=_betainc_rule)
_betaincc = elementwise("betaincc", "a", "b", "x", derivative=NegatedPartials(_betainc_rule))
_betaincinv = quantile_function("betaincinv", "a", "b", "y", of=_betainc)
_betainccinv = quantile_function("betainccinv", "a", "b", "y", of=_betaincc)
_stdtr = with_partials("stdtr", "df", "t")
_stdtrit = quantile_function("stdtrit", "df", "p", of=_stdtr)


def betainc(a: ArrayLike, b: ArrayLike, x: ArrayLike, out: Array | None = None) -> Array:
    """Compute the regularised incomplete beta function, the beta distribution's CDF.

    ``betainc(a, b, x) = integral of t**(a - 1) * (1 - t)**(b - 1) dt from 0 to x, over beta(a, b)``

    It is NaN unless ``a >= 0``, ``b >= 0`` and ``0 <= x <= 1``.

    Special values
    --------------
    At x = 0 or 1 it is x. For 0 < x < 1, it is 1 if a = 0 or b = inf, and 0 if a = inf or b = 0.
    With a and b both 0, or both inf, it is NaN.

    Notes
    -----
    It computes one tail of the distribution directly, chosen by where x lies, and the other as 1
    minus that. The tail comes from a power series or a continued fraction, or from a uniform
    asymptotic expansion if a and b are large and x is near the mean. `docs/incomplete_beta.md` has
    the regions.

    Derivatives
    -----------
    The derivative in x is the density of the beta distribution. Those in a and b come from running
    the function's own method on numbers that carry derivatives. In x alone they exist to any order;
    otherwise the total order is at most 2.

    References
    ----------
    - DLMF 8.17 (definition and continued fraction), https://dlmf.nist.gov/8.17
    - DLMF 8.18 (uniform expansion), https://dlmf.nist.gov/8.18

    Examples
    --------
    >>> round(float(betainc(2, 3, 0.5)), 14)
    0.6875
    """
    return _betainc(a, b, x, out)


def betaincc(a: ArrayLike, b: ArrayLike, x: ArrayLike, out: Array | None = None) -> Array:
    """Compute the complement of `betainc`, accurately where it is small.

    ``betaincc(a, b, x) = 1 - betainc(a, b, x)``

    Special values
    --------------
    They are 1 minus those of `betainc`.

    Notes
    -----
    It uses the method of `betainc`, which computes this upper tail directly wherever it is small;
    see `docs/incomplete_beta.md`.

    Derivatives
    -----------
    The negatives of those of `betainc`. In x alone they exist to any order; otherwise the total
    order is at most 2.

    References
    ----------
    - DLMF 8.17 (definition and continued fraction), https://dlmf.nist.gov/8.17
    - DLMF 8.18 (uniform expansion), https://dlmf.nist.gov/8.18

    Examples
    --------
    >>> f"{betaincc(1, 100, 0.9):.10g}"
    '1e-100'
    """
    return _betaincc(a, b, x, out)


def betaincinv(a: ArrayLike, b: ArrayLike, y: ArrayLike, out: Array | None = None) -> Array:
    """Compute the inverse of `betainc` in x, the beta distribution's quantile.

    ``betaincinv(a, b, y) = the x with betainc(a, b, x) == y``

    It is NaN unless ``a > 0``, ``b > 0`` and ``0 <= y <= 1``.

    Special values
    --------------
    At y = 0 or 1 it is y. For 0 < y < 1, it is 1 if a = inf, and 0 if b = inf. With both inf it is
    NaN.

    Notes
    -----
    A third-order form of Newton's method solves for the log odds, log(x / (1 - x)). The logarithm
    of either tail is concave in that variable. Only the last step needs double-word arithmetic. See
    `docs/incomplete_beta.md`.

    Derivatives
    -----------
    By implicit differentiation, to a total order of 2, and in y alone to any order.

    Accuracy
    --------
    The error bound also holds where the inverse is ill-conditioned: for tiny a and b, where
    `betainc` stays near b / (a + b), and for tiny a with y near 1.

    References
    ----------
    - DLMF 8.17 (the incomplete beta function), https://dlmf.nist.gov/8.17

    Examples
    --------
    >>> round(float(betaincinv(2, 3, 0.6875)), 14)
    0.5
    """
    return _betaincinv(a, b, y, out)


def betainccinv(a: ArrayLike, b: ArrayLike, y: ArrayLike, out: Array | None = None) -> Array:
    """Compute the inverse of `betaincc` in x, the beta quantile of an upper tail.

    ``betainccinv(a, b, y) = the x with betaincc(a, b, x) == y``

    It is NaN unless ``a > 0``, ``b > 0`` and ``0 <= y <= 1``.

    Special values
    --------------
    At y = 0 or 1 it is 1 - y. For 0 < y < 1, it is 1 if a = inf, and 0 if b = inf.

    Notes
    -----
    It uses the method of `betaincinv` on the mirrored distribution, and never rounds 1 - y. See
    `docs/incomplete_beta.md`.

    Derivatives
    -----------
    By implicit differentiation, to a total order of 2, and in y alone to any order.

    References
    ----------
    - DLMF 8.17 (the incomplete beta function), https://dlmf.nist.gov/8.17

    Examples
    --------
    >>> f"{betainccinv(2, 1e6, 1e-300):.12g}"
    '0.000697080788957'
    """
    return _betainccinv(a, b, y, out)


def stdtr(df: ArrayLike, t: ArrayLike, out: Array | None = None) -> Array:
    """Compute the CDF of Student's t distribution with `df` degrees of freedom.

    ``stdtr(df, t) = integral of (1 + u**2 / df)**(-(df + 1) / 2) du from -inf to t, over c``
    ``c = sqrt(df) * beta(df / 2, 1 / 2)``

    `df` is any positive number, and infinity gives the normal distribution.

    Notes
    -----
    Each tail is half of `betainc` at a = df / 2, b = 1/2 and x = df / (df + t^2). Both x and 1 - x
    are computed directly, so no digits are lost at any t. See `docs/incomplete_beta.md`.

    Derivatives
    -----------
    The derivative in t is the density. Those in df come from running the function's own method on
    numbers that carry derivatives. In t alone they exist to any order; otherwise the total order is
    at most 2. At t = 0 the slope is finite and the second derivative is 0.

    References
    ----------
    - Student (1908), "The probable error of a mean", Biometrika 6(1), 1-25.
    - DLMF 8.17 (the incomplete beta function), https://dlmf.nist.gov/8.17

    Examples
    --------
    >>> round(float(stdtr(1, 1)), 14)
    0.75
    """
    return _stdtr(df, t, out)


def stdtrit(df: ArrayLike, p: ArrayLike, out: Array | None = None) -> Array:
    """Compute the inverse of `stdtr` in t, the quantile of Student's distribution.

    ``stdtrit(df, p) = the t with stdtr(df, t) == p``

    Special values
    --------------
    An infinite `df` gives the normal quantile. It is NaN unless df > 0 and 0 <= p <= 1.

    Notes
    -----
    It applies the method of `betaincinv` to the smaller of p and 1 - p; see
    `docs/incomplete_beta.md`.

    Derivatives
    -----------
    By implicit differentiation, to a total order of 2, and in p alone to any order.

    References
    ----------
    - Student (1908), "The probable error of a mean", Biometrika 6(1), 1-25.
    - DLMF 8.17 (the incomplete beta function), https://dlmf.nist.gov/8.17

    Examples
    --------
    >>> round(float(stdtrit(10, 0.975)), 12)
    2.228138851986
    """
    return _stdtrit(df, p, out)
