"""The exponential, trigonometric and hyperbolic integrals, and Spence's function."""

from .._core.typing import Array, ArrayLike
from .._rules import outs_of, with_partials

_exp1 = with_partials("exp1", "x")
_expi = with_partials("expi", "x")
_expn = with_partials("expn", "n", "x")
_sici = with_partials("sici", "x")
_shichi = with_partials("shichi", "x")
_spence = with_partials("spence", "z")


def exp1(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the exponential integral E1.

    ``exp1(x) = integral of exp(-t) / t dt from x to inf``

    Parameters
    ----------
    x : array or scalar
        Real or complex. A negative real `x` gives NaN.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Special values
    --------------
    The complex function has a cut along the negative real axis, where the sign of a zero imaginary
    part chooses the side.

    Notes
    -----
    A real result is a logarithm and a polynomial up to x = 1. Beyond, it is exp(-x) over x + 1 less
    a rational function. A complex result comes from the power series near 0. Elsewhere it comes
    from a trapezoid rule, along a path that is turned away from the integrand's pole.

    Derivatives
    -----------
    ``-exp(-x) / x``, to any order.

    References
    ----------
    - DLMF 6.2 (definition), https://dlmf.nist.gov/6.2
    - DLMF 6.6 (power series), https://dlmf.nist.gov/6.6

    Examples
    --------
    >>> exp1([1.0, 700.0])
    array([2.19383934e-001, 1.40651877e-307])
    """
    return _exp1(x, out)


def expi(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the exponential integral Ei.

    ``expi(x) = principal value of the integral of exp(t) / t dt from -inf to x``

    Parameters
    ----------
    x : array or scalar
        Real or complex.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Special values
    --------------
    Off the real axis it is ``-exp1(-x)`` plus or minus pi i, with the sign of the imaginary part of
    `x`. So it jumps across the negative real axis. On that axis it is real, whatever the sign of
    the zero.

    Notes
    -----
    For x < 0 it is ``-exp1(-x)``. Up to x = 2 it is a logarithm and a polynomial, both taken about
    the zero of Ei at 0.3725. Beyond, it is exp(x) / x times a polynomial in 1 / x, on 16 pieces.
    A complex result comes from `exp1`.

    Derivatives
    -----------
    ``exp(x) / x``, to any order.

    Accuracy
    --------
    A real result keeps its relative accuracy beside the zero. The error of a complex one is in ULP
    of hypot(|Ei|, |Ei'| min(|x|, 1)), which stays away from 0 at the zeros.

    References
    ----------
    - DLMF 6.2 (definition), https://dlmf.nist.gov/6.2
    - DLMF 6.4 (continuation to the plane), https://dlmf.nist.gov/6.4

    Examples
    --------
    >>> expi([-1.0, 1.0])
    array([-0.21938393,  1.89511782])
    """
    return _expi(x, out)


def expn(n: ArrayLike, x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the generalised exponential integral, of any real order.

    ``expn(n, x) = integral of exp(-x * t) / t**n dt from 1 to inf``

    Parameters
    ----------
    n : array or scalar
        The order. It may be fractional or negative.
    x : array or scalar
        Real. A negative `x` gives NaN.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Special values
    --------------
    At x = 0 it is 1 / (n - 1) for n > 1, and otherwise inf.

    Notes
    -----
    For x >= 1 or n >= 20 it is a continued fraction. Otherwise a power series gives an order near
    1, in a form that has no pole at a whole order, and a recurrence leads from there to `n`. Orders
    below 1/2 recur downward, in about -n steps. Below n = -1200, a result that does not underflow
    is gamma(1 - n) x^(n - 1).

    Derivatives
    -----------
    In x, ``-expn(n - 1, x)``, to any order, without rounding n - 1. In n, to the first order, from
    the same methods differentiated.

    References
    ----------
    - DLMF 8.19 (definition, series, recurrence and fraction), https://dlmf.nist.gov/8.19

    Examples
    --------
    >>> expn([0, 2, 2.5], 1.0)
    array([0.36787944, 0.14849551, 0.12648782])
    """
    return _expn(n, x, out)


def sici(
    x: ArrayLike,
    si: Array | None = None,
    ci: Array | None = None,
    /,
    *,
    out: tuple[Array | None, Array | None] | None = None,
) -> tuple[Array, Array]:
    """Compute the sine integral Si and the cosine integral Ci.

    ``Si(x) = integral of sin(t) / t dt from 0 to x``
    ``Ci(x) = -(integral of cos(t) / t dt from x to inf)``

    Parameters
    ----------
    x : array or scalar
        Real or complex.
    si, ci : array, optional
        NumPy, CuPy or PyTorch arrays to write the results to.
    out : tuple, optional
        The same two, as one keyword argument. Either may be None.

    Returns
    -------
    si, ci : array
        Si is odd. For a negative real `x`, `ci` is Ci(-x), which is the real part of Ci(x).

    Special values
    --------------
    The pair is (0, -inf) at 0, (pi/2, 0) at inf, and (-pi/2, 0) at -inf. The complex Ci has a cut
    along the negative real axis, where the sign of a zero imaginary part chooses the side.

    Notes
    -----
    Up to |x| = 2, both come from polynomials in x^2, and Ci adds a logarithm. Beyond that, they are
    combinations of sin x and cos x whose coefficients are the auxiliary functions f and g of the
    DLMF. Those are approximated by rational functions of 1 / x^2.

    Complex results come from the power series up to |x| = 2, and beyond that from `exp1` at ix and
    -ix.

    Derivatives
    -----------
    ``sin(x) / x`` and ``cos(x) / x``, to any order.

    Accuracy
    --------
    Ci oscillates, with one zero in about every interval of length pi. So its error is measured in
    ULP of the amplitude, hypot(Ci, Ci'), and not of Ci itself. Below |x| = 1, Ci' counts as x Ci'.
    The complex Si has zeros too, and is measured in the same way.

    References
    ----------
    - DLMF 6.2 (definitions and auxiliary functions), https://dlmf.nist.gov/6.2
    - DLMF 6.6 (power series), https://dlmf.nist.gov/6.6

    Examples
    --------
    >>> si, ci = sici([1.0, 100.0])
    >>> si, ci
    (array([0.94608307, 1.56222547]), array([ 0.33740392, -0.00514883]))
    """
    return _sici(x, outs_of("sici", 2, (si, ci), out))  # type: ignore[no-any-return]


def shichi(
    x: ArrayLike,
    shi: Array | None = None,
    chi: Array | None = None,
    /,
    *,
    out: tuple[Array | None, Array | None] | None = None,
) -> tuple[Array, Array]:
    """Compute the hyperbolic sine integral Shi and the hyperbolic cosine integral Chi.

    ``Shi(x) = integral of sinh(t) / t dt from 0 to x``
    ``Chi(x) = euler_gamma + log(x) + integral of (cosh(t) - 1) / t dt from 0 to x``

    Parameters
    ----------
    x : array or scalar
        Real or complex.
    shi, chi : array, optional
        NumPy, CuPy or PyTorch arrays to write the results to.
    out : tuple, optional
        The same two, as one keyword argument. Either may be None.

    Returns
    -------
    shi, chi : array
        Shi is odd. For a negative real `x`, `chi` is Chi(-x), which is the real part of Chi(x).

    Special values
    --------------
    The complex Chi has a cut along the negative real axis, where the sign of a zero imaginary part
    chooses the side.

    Notes
    -----
    Up to |x| = 2, both come from polynomials in x^2, and Chi adds a logarithm. Beyond that, they
    are half the sum and half the difference of `expi` and `exp1`.

    Derivatives
    -----------
    ``sinh(x) / x`` and ``cosh(x) / x``, to any order.

    Accuracy
    --------
    A real Chi keeps its relative accuracy beside its zero at 0.5238. The error of a complex result
    f is in ULP of hypot(|f|, |f'| min(|x|, 1)), which stays away from 0 at the zeros.

    References
    ----------
    - DLMF 6.2 (definitions), https://dlmf.nist.gov/6.2
    - DLMF 6.5 (relations to Ei and E1), https://dlmf.nist.gov/6.5

    Examples
    --------
    >>> shichi([1.0, -2.0])
    (array([ 1.05725088, -2.50156743]), array([0.83786694, 2.45266692]))
    """
    return _shichi(x, outs_of("shichi", 2, (shi, chi), out))  # type: ignore[no-any-return]


def spence(z: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute Spence's function, which is the dilogarithm of 1 - z.

    ``spence(z) = integral of log(t) / (1 - t) dt from 1 to z``

    Parameters
    ----------
    z : array or scalar
        Real or complex. A negative real `z` gives NaN.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Special values
    --------------
    It is pi^2 / 6 at 0. The complex function has a cut along the negative real axis, where the sign
    of a zero imaginary part chooses the side.

    Notes
    -----
    In a ring about the unit circle it is a series in log z, whose coefficients are Bernoulli's
    numbers. Inside the ring, the reflection formula leads to 1 - z. Outside, the inversion formula
    first leads to 1 / z.

    Derivatives
    -----------
    ``log(z) / (1 - z)``, to any order. Beside z = 1, where the formulas for those cancel, they come
    from a series.

    References
    ----------
    - DLMF 25.12 (the dilogarithm and its formulas), https://dlmf.nist.gov/25.12

    Examples
    --------
    >>> spence([0.0, 1.0, 2.0])
    array([ 1.64493407,  0.        , -0.82246703])
    """
    return _spence(z, out)
