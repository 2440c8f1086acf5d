"""Probabilities in log space, and entropies."""

from typing import Any

from .._core.typing import Array, ArrayLike
from .._dispatch import Function, elementwise
from .._rules import with_partials
from .algebraic import square


def _logdiffexp_rule(position: int, x1: Any, x2: Any) -> Any:
    """With t = -1 / expm1(x1 - x2), the slopes are 1 - t and t."""
    t = _logdiffexp_slope(x1, x2, None)
    return t if position else 1 - t


def _logdiffexp_curvature(position: int, x1: Any, x2: Any) -> Any:
    """The slopes of t are -t (1 - t) and t (1 - t)."""
    t = _logdiffexp_slope(x1, x2, None)
    return t * (1 - t if position else t - 1)


# 1 / (x (1 - x)), which is NaN outside [0, 1].
_logit = elementwise("logit", "x", derivative=lambda _, x: _logit_slope(x, None))
_logit_slope: Function = elementwise(
    "logit",
    "x",
    kernel="logit_slope",
    derivative=lambda _, x: square(_logit_slope(x, None)) * (2 * x - 1),
)
_log1mexp = elementwise("log1mexp", "x", derivative=lambda _, x: _logdiffexp_rule(1, 0, x))
_logdiffexp = elementwise("logdiffexp", "x1", "x2", derivative=_logdiffexp_rule)
_logdiffexp_slope: Function = elementwise(
    "logdiffexp", "x1", "x2", kernel="logdiffexp_slope", derivative=_logdiffexp_curvature
)
# log y and x / y, which is 0 at x = 0; the same with 1 + y.
_xlogy = with_partials("xlogy", "x", "y")
_xlog1py = with_partials("xlog1py", "x", "y")
# -1 - log x.
_entr = with_partials("entr", "x")
# 1 + log(x / y) and -x / y; log(x / y) and (y - x) / y.
_rel_entr = with_partials("rel_entr", "x", "y")
_kl_div = with_partials("kl_div", "x", "y")


def logit(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the log odds, the inverse of `expit`.

    ``logit(x) = log(x / (1 - x))``

    Parameters
    ----------
    x : array or scalar
        Real. Outside [0, 1] the result is NaN.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Notes
    -----
    Let m be the smaller of x and 1 - x, which has no rounding error. The result is
    log1p((1 - 2m) / m), negated if x < 1/2.

    Derivatives
    -----------
    ``1 / (x * (1 - x))``, to any order. They are NaN outside [0, 1], and the same at -0 as at +0.

    References
    ----------
    - Berkson (1944), "Application of the logistic function to bio-assay", Journal of the American
      Statistical Association 39(227), 357-365.
    - DLMF 4.2 (the logarithm), https://dlmf.nist.gov/4.2

    Examples
    --------
    >>> logit([0.0, 0.5, 0.75])
    array([      -inf, 0.        , 1.09861229])
    """
    return _logit(x, out)


def log1mexp(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the logarithm of 1 - p from the logarithm of p.

    ``log1mexp(x) = log(1 - exp(x))``

    Parameters
    ----------
    x : array or scalar
        Real. Above 0 the result is NaN.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Notes
    -----
    It forms 1 - exp(x) in double-word arithmetic and takes the logarithm. That keeps enough digits
    both where exp(x) is near 1 and where it is tiny.

    Derivatives
    -----------
    ``-1 / expm1(-x)``, to any order. They are the same at -0 as at +0.

    References
    ----------
    - Mächler, "Accurately computing log(1 - exp(-|a|))",
      https://cran.r-project.org/web/packages/Rmpfr/vignettes/log1mexp-note.pdf
    - Dekker (1971), "A floating-point technique for extending the available precision", Numerische
      Mathematik 18, 224-242, for double-word arithmetic.

    Examples
    --------
    >>> log1mexp([-1e-20, -40.0])
    array([-4.60517019e+01, -4.24835426e-18])
    """
    return _log1mexp(x, out)


def logdiffexp(x1: ArrayLike, x2: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the logarithm of a difference of two exponentials, without overflow.

    ``logdiffexp(x1, x2) = log(exp(x1) - exp(x2))``

    Parameters
    ----------
    x1, x2 : array or scalar
        Real. If `x2` is the greater, the result is NaN.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Special values
    --------------
    It is -inf if the operands are equal, and `x1` if `x2` is -inf.

    Notes
    -----
    It is ``x1 + log1mexp(x2 - x1)``, without rounding the difference.

    Derivatives
    -----------
    1 - t in `x1` and t in `x2`, where ``t = -1 / expm1(x1 - x2)``, which is 0 if `x2` is -inf.
    Derivatives of every order exist.

    Accuracy
    --------
    `x1` and the `log1mexp` term cancel near the function's zeros. So where `x1` is positive and
    larger than the result, the error is measured in ULP of `x1`.

    References
    ----------
    - Mächler, "Accurately computing log(1 - exp(-|a|))",
      https://cran.r-project.org/web/packages/Rmpfr/vignettes/log1mexp-note.pdf

    Examples
    --------
    >>> logdiffexp(-1000, [-1001, -1000])
    array([-1000.45867515,           -inf])
    """
    return _logdiffexp(x1, x2, out)


def xlogy(x: ArrayLike, y: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute x times the logarithm of y, with 0 log 0 taken as 0.

    ``xlogy(x, y) = x * log(y)``

    It is 0 wherever `x` is 0, unless `y` is NaN.

    Parameters
    ----------
    x, y : array or scalar
        Real or complex.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Notes
    -----
    It multiplies `x` by the result of `log`, except that a zero `x` gives 0 even if the logarithm
    is infinite.

    Derivatives
    -----------
    log y in x and x / y in y, to any order. The second is 0 at x = 0, and like the slope of `log`
    it keeps its formula for y < 0. They are the same at -0 as at +0.

    References
    ----------
    - SciPy documentation, ``scipy.special.xlogy``.
    - DLMF 4.2 (the logarithm), https://dlmf.nist.gov/4.2

    Examples
    --------
    >>> xlogy([0, 2], [0, 3])
    array([0.        , 2.19722458])
    """
    return _xlogy(x, y, out)


def xlog1py(x: ArrayLike, y: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute x times the logarithm of 1 + y, without rounding the sum.

    ``xlog1py(x, y) = x * log(1 + y)``

    It is 0 wherever `x` is 0, unless `y` is NaN. The parameters are those of `xlogy`.

    Notes
    -----
    It multiplies `x` by the result of `log1p`, except that a zero `x` gives 0 even if the logarithm
    is infinite.

    Derivatives
    -----------
    Those of `xlogy`, with 1 + y in place of y.

    References
    ----------
    - SciPy documentation, ``scipy.special.xlog1py``.
    - DLMF 4.2 (the logarithm), https://dlmf.nist.gov/4.2

    Examples
    --------
    >>> xlog1py([0, 2], [-1, 1e-20])
    array([0.e+00, 2.e-20])
    """
    return _xlog1py(x, y, out)


def entr(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute one term of an entropy.

    ``entr(x) = -x * log(x)``

    Parameters
    ----------
    x : array or scalar
        Real. At 0 the result is 0, and below it -inf.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Notes
    -----
    It multiplies -x by the result of `log`, except that a zero `x` gives 0 although its logarithm
    is infinite.

    Derivatives
    -----------
    -1 - log x, to any order. They are NaN for x < 0, and the same at -0 as at +0.

    References
    ----------
    - Boyd and Vandenberghe (2004), Convex Optimization, Cambridge University Press.
    - SciPy documentation, ``scipy.special.entr``.

    Examples
    --------
    >>> entr([0.0, 0.5])
    array([0.        , 0.34657359])
    """
    return _entr(x, out)


def rel_entr(x: ArrayLike, y: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute one term of a relative entropy.

    ``rel_entr(x, y) = x * log(x / y)``

    It is 0 for ``x == 0 <= y``, and otherwise inf unless both are positive. The parameters are
    those of `xlogy`.

    Notes
    -----
    It takes the logarithm of the rounded quotient x / y and corrects it with the remainder of the
    division, so it stays accurate where x is close to y. If the quotient would overflow or
    underflow, it takes log x - log y instead.

    Derivatives
    -----------
    1 + log(x / y) in x and -x / y in y, to any order. They are NaN for a negative operand, and the
    same at -0 as at +0. The one in x is zero at x / y = 1 / e. Within the machine epsilon of that
    ratio, its error is measured in ULP of that epsilon.

    References
    ----------
    - Boyd and Vandenberghe (2004), Convex Optimization, Cambridge University Press.
    - SciPy documentation, ``scipy.special.rel_entr``.

    Examples
    --------
    >>> rel_entr([0.0, 0.5, 0.5], [0.0, 0.25, 0.0])
    array([0.        , 0.34657359,        inf])
    """
    return _rel_entr(x, y, out)


def kl_div(x: ArrayLike, y: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute one term of the Kullback-Leibler divergence, accurately where `x` is close to `y`.

    ``kl_div(x, y) = x * log(x / y) - x + y``

    The parameters are those of `xlogy`.

    Special values
    --------------
    It is y for x = 0 <= y, and otherwise inf unless both are positive.

    Notes
    -----
    Where x and y are within a factor of 2 of each other the terms cancel, so there it is a series
    in (x - y) / (x + y). Elsewhere it takes the method of `rel_entr`.

    Derivatives
    -----------
    log(x / y) in x and (y - x) / y in y, to any order. They are NaN for a negative operand, and the
    same at -0 as at +0.

    References
    ----------
    - Boyd and Vandenberghe (2004), Convex Optimization, Cambridge University Press.
    - DLMF 4.6 (the series), https://dlmf.nist.gov/4.6

    Examples
    --------
    >>> kl_div([0.0, 1 + 2**-30], 1.0)
    array([1.00000000e+00, 4.33680869e-19])
    """
    return _kl_div(x, y, out)
