"""Activation functions, real and complex."""

from typing import Any

from .._core.typing import Array, ArrayLike
from .._dispatch import Function, elementwise
from .._rules import with_partials
from .algebraic import multiply, square, vanishing_product
from .exponential import tanh


def _expit_curvature(x: Any) -> Any:
    # expit'' = expit' (1 - 2 expit), whose last factor is -tanh(x / 2).
    return -_expit_slope(x, None) * tanh(x / 2)


# expit' = expit(x) expit(-x).
_expit = elementwise("expit", "x", derivative=lambda _, x: _expit_slope(x, None))
_expit_slope: Function = elementwise(
    "expit", "x", kernel="expit_slope", derivative=lambda _, x: _expit_curvature(x)
)
# silu' = expit + x expit', and silu'' = 2 expit' + x expit''.
_silu = elementwise("silu", "x", derivative=lambda _, x: _silu_slope(x, None))
_silu_slope: Function = elementwise(
    "silu",
    "x",
    kernel="silu_slope",
    derivative=lambda _, x: (
        2 * _expit_slope(x, None) + vanishing_product(x, _expit_curvature(x), None)
    ),
)
_softplus = elementwise("softplus", "x", derivative=lambda _, x: expit(x))
_log_expit = elementwise("log_expit", "x", derivative=lambda _, x: expit(-x))
_tanhshrink = elementwise("tanhshrink", "x", derivative=lambda _, x: square(tanh(x)))
# (2 x + 3) / 6 between the kinks.
_hardswish = with_partials("hardswish", "x")


def _stanh_rule(position: int, x: Any, a: Any, b: Any) -> Any:
    """Return a b sech^2(a x), x b sech^2(a x) or tanh(a x)."""
    return stanh(x, a, 1) if position == 2 else _stanh_slope(x, a, b, (a, x)[position], None)


def _stanh_slope_rule(position: int, x: Any, a: Any, b: Any, m: Any) -> Any:
    """The kernel is m b sech^2(a x), and the slope of sech^2 is -2 tanh sech^2."""
    if position >= 2:
        return _stanh_slope(x, a, *((1, m) if position == 2 else (b, 1)), None)
    in_product = multiply(stanh(x, a, -2), _stanh_slope(x, a, b, m, None))
    return vanishing_product((a, x)[position], in_product, None)


_STANH = ("stanh", "x", "scale_a", "scale_b")
_stanh = elementwise(*_STANH, derivative=_stanh_rule, scales=2)
_stanh_slope = elementwise(
    *_STANH, "factor", kernel="stanh_slope", derivative=_stanh_slope_rule, scales=3
)


def _share(position: int, *operands: Any) -> Any:
    """Return exp(x) / (exp(x1) + exp(x2)), where x is the operand at `position`."""
    return _logaddexp_slope(operands[position], operands[1 - position], None)


# The slope in each operand is its share of the sum, and a share's slope is +-(the two shares).
_logaddexp = elementwise("logaddexp", "x1", "x2", derivative=_share)
_logaddexp_slope: Function = elementwise(
    "logaddexp",
    "x1",
    "x2",
    kernel="logaddexp_slope",
    derivative=lambda k, *operands: (1 - 2 * k) * _share(0, *operands) * _share(1, *operands),
)
_huber = with_partials("huber", "delta", "r")
_pseudo_huber = with_partials("pseudo_huber", "delta", "r")


def expit(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the logistic function. `sigmoid` is another name for it.

    ``expit(x) = 1 / (1 + exp(-x))``

    Parameters
    ----------
    x : array or scalar
        Real or complex.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Special values
    --------------
    It has poles at the odd multiples of i pi.

    Notes
    -----
    The only exponential has the modulus q = exp(-|Re x|), which cannot overflow. A real result is
    1 / (1 + q) for x >= 0, and q / (1 + q) for x < 0.

    Derivatives
    -----------
    ``1 / (2 * cosh(x / 2))**2``, to any order. A dedicated kernel computes it, because the usual
    ``expit(x) * (1 - expit(x))`` cancels: at 40 that gives 0, and the true slope is
    4.248354255291589e-18.

    References
    ----------
    - Berkson (1944), "Application of the logistic function to bio-assay", Journal of the American
      Statistical Association 39(227), 357-365.
    - SciPy documentation, ``scipy.special.expit``.

    Examples
    --------
    >>> expit([0, -800 + 1j])
    array([0.5+0.j, 0. +0.j])
    """
    return _expit(x, out)


def log_expit(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the principal logarithm of `expit`. `logsigmoid` is another name for it.

    ``log_expit(x) = log(1 / (1 + exp(-x)))``

    The parameters are those of `expit`.

    Notes
    -----
    It is ``-softplus(-x)``, by the method of `softplus`.

    Derivatives
    -----------
    ``expit(-x)``, to any order.

    References
    ----------
    - SciPy documentation, ``scipy.special.log_expit``.
    - Mächler, "Accurately computing log(1 - exp(-|a|))",
      https://cran.r-project.org/web/packages/Rmpfr/vignettes/log1mexp-note.pdf

    Examples
    --------
    >>> log_expit([-800.0, 40.0])
    array([-8.00000000e+02, -4.24835426e-18])
    """
    return _log_expit(x, out)


def softplus(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the softplus function, a smooth form of max(x, 0).

    ``softplus(x) = log(1 + exp(x))``

    The parameters are those of `expit`. A complex result is the principal value: its imaginary part
    is in [-pi, pi], so ``softplus(100 + 7j)`` is 100 + (7 - 2 pi)i.

    Notes
    -----
    It is computed as ``logaddexp(x, 0)``. That cannot overflow, so it needs no threshold above
    which to return `x` itself.

    Derivatives
    -----------
    `expit`, to any order.

    References
    ----------
    - PyTorch documentation, ``torch.nn.Softplus``.
    - Mächler, "Accurately computing log(1 - exp(-|a|))",
      https://cran.r-project.org/web/packages/Rmpfr/vignettes/log1mexp-note.pdf

    Examples
    --------
    >>> softplus([-40.0, 800.0])
    array([4.24835426e-18, 8.00000000e+02])
    """
    return _softplus(x, out)


def logaddexp(x1: ArrayLike, x2: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the principal logarithm of a sum of two exponentials, without overflow.

    ``logaddexp(x1, x2) = log(exp(x1) + exp(x2))``

    Parameters
    ----------
    x1, x2 : array or scalar
        Real or complex.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Notes
    -----
    With m the operand that has the larger real part and n the other, it is m + log(1 + w), where
    w = exp(n - m) has a modulus of at most 1. The difference n - m is not rounded. Complex results
    are computed in double precision.

    Derivatives
    -----------
    The derivative in each operand is that term's share of the sum, such as
    ``exp(x1) / (exp(x1) + exp(x2))``. It is 0 if both operands are -inf. Derivatives of every order
    exist.

    Accuracy
    --------
    The function is zero where the two exponentials sum to 1. Near there, the error is measured not
    in ULP of the result, but in ULP of the operand with the larger real part (or of 4, if that is
    less).

    References
    ----------
    - Python array API standard, ``logaddexp``, https://data-apis.org/array-api/latest/
    - Blanchard, Higham and Higham (2021), "Accurately computing the log-sum-exp and softmax
      functions", IMA Journal of Numerical Analysis 41(4), 2311-2330.

    Examples
    --------
    >>> logaddexp([0, 1000], [-40, 1000])
    array([4.24835426e-18, 1.00069315e+03])
    """
    return _logaddexp(x1, x2, out)


def silu(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the sigmoid-weighted linear unit. The parameters are those of `expit`.

    ``silu(x) = x * expit(x) = x / (1 + exp(-x))``

    Notes
    -----
    It uses the method of `expit`, and multiplies by x.

    Derivatives
    -----------
    ``expit(x) * (1 + x * expit(-x))``, computed by a dedicated kernel. Derivatives of every order
    exist. Near the complex zeros of that slope, its error is in ULP of ``expit(x)``.

    References
    ----------
    - Elfwing, Uchibe and Doya (2017), "Sigmoid-weighted linear units for neural network function
      approximation in reinforcement learning", https://arxiv.org/abs/1702.03118

    Examples
    --------
    >>> silu([-float("inf"), 1.0])
    array([-0.        ,  0.73105858])
    """
    return _silu(x, out)


def tanhshrink(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute x less its hyperbolic tangent, accurately near the zeros of the difference.

    ``tanhshrink(x) = x - tanh(x)``

    The parameters are those of `expit`.

    Notes
    -----
    For |x| < 1 the difference cancels, so it is computed as x^3 / (x^2 + g(x^2)). That is the form
    of the continued fraction of tanh, with a fitted series for g. Near the other zeros, x = iy with
    tan y = y, it is computed in 192-bit arithmetic.

    Derivatives
    -----------
    ``tanh(x)**2``, to any order.

    References
    ----------
    - PyTorch documentation, ``torch.nn.Tanhshrink``.
    - DLMF 4.39 (the continued fraction), https://dlmf.nist.gov/4.39

    Examples
    --------
    >>> tanhshrink([3e-10, 2.0])
    array([9.00000000e-30, 1.03597242e+00])
    """
    return _tanhshrink(x, out)


def hardswish(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the hard swish function, a piecewise polynomial approximation of `silu`.

    ``hardswish(x) = 0 if real(x) <= -3, x if real(x) >= 3, and otherwise x * (x + 3) / 6``

    The parameters are those of `expit`. Off the real axis, it jumps where the pieces meet.

    Notes
    -----
    It evaluates the formula directly, with the piece chosen by the real part.

    Derivatives
    -----------
    0, (2x + 3) / 6 or 1, according to the piece. At -3 and 3 it is that of the outer piece.
    Derivatives of every order exist.

    References
    ----------
    - Howard and others (2019), "Searching for MobileNetV3", https://arxiv.org/abs/1905.02244

    Examples
    --------
    >>> hardswish([-4, 1.5, 4 + 1j])
    array([0.   +0.j, 1.125+0.j, 4.   +1.j])
    """
    return _hardswish(x, out)


def stanh(
    x: ArrayLike,
    /,
    scale_a: ArrayLike = 0.67,
    scale_b: ArrayLike = 1.7159,
    out: Array | None = None,
) -> Array:
    """Compute the scaled hyperbolic tangent.

    ``stanh(x, scale_a, scale_b) = scale_b * tanh(scale_a * x)``

    Parameters
    ----------
    x, scale_a, scale_b : array or scalar
        Real or complex. A scale that is a Python scalar is rounded to the precision of `x`, but
        to float32 if `x` has 16 bits. It does not widen the result.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Special values
    --------------
    A complex result is NaN if the imaginary part of ``scale_a * x`` overflows.

    Notes
    -----
    It uses the method of `tanh`. The product ``scale_a * x`` is kept exact wherever tanh would
    magnify its rounding error.

    Derivatives
    -----------
    With a and b the scales: a b sech^2(a x) in x, b x sech^2(a x) in a, and tanh(a x) in b.
    Derivatives of every order exist.

    References
    ----------
    - LeCun and others (1998), "Efficient BackProp", for the default scales,
      http://yann.lecun.com/exdb/publis/pdf/lecun-98b.pdf
    - DLMF 4.28 (tanh), https://dlmf.nist.gov/4.28

    Examples
    --------
    >>> stanh([1.0, 100.0])
    array([1.00376698, 1.7159    ])
    """
    return _stanh(x, scale_a, scale_b, out)


sigmoid = expit
logsigmoid = log_expit


def huber(delta: ArrayLike, r: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute Huber's loss, which is quadratic for small residuals and linear for large ones.

    ``huber(delta, r) = r**2 / 2, if abs(r) <= delta``
    ``huber(delta, r) = delta * (abs(r) - delta / 2), otherwise``

    Parameters
    ----------
    delta : array or scalar
        The real size of residual at which the loss turns from quadratic to linear. A negative one
        gives inf.
    r : array or scalar
        The real residual.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Notes
    -----
    Both pieces are m (|r| - m / 2), where m is the smaller of |r| and delta.

    Derivatives
    -----------
    Those of the piece that applies, to any order in both operands. At |r| = delta that is the
    quadratic piece. They are NaN for a negative `delta`.

    References
    ----------
    - Huber (1964), "Robust estimation of a location parameter", Annals of Mathematical Statistics
      35, 73-101.

    Examples
    --------
    >>> huber(1, [0.5, -3]).tolist()
    [0.125, 2.5]
    """
    return _huber(delta, r, out)


def pseudo_huber(delta: ArrayLike, r: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the pseudo-Huber loss, a smooth relative of `huber`.

    ``pseudo_huber(delta, r) = delta**2 * (sqrt(1 + (r / delta)**2) - 1)``

    Parameters
    ----------
    delta : array or scalar
        The real size of residual at which the loss turns from quadratic to linear. A negative one
        gives inf.
    r : array or scalar
        The real residual.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Notes
    -----
    With h = hypot(delta, r) it is delta r^2 / (h + delta), which does not cancel. No square is
    formed that could overflow or underflow before the result does.

    Derivatives
    -----------
    ``delta * r / h`` in `r`, and ``(h - delta)**2 / h`` in `delta`. They go to any order in `r`
    alone, and otherwise to a total order of 3.

    References
    ----------
    - Charbonnier, Blanc-Feraud, Aubert and Barlaud (1997), "Deterministic edge-preserving
      regularization in computed imaging", IEEE Transactions on Image Processing 6, 298-311.

    Examples
    --------
    >>> float(pseudo_huber(3, 4))
    6.0
    """
    return _pseudo_huber(delta, r, out)
