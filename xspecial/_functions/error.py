"""The error functions, their inverses, and relatives such as Faddeeva's and Fresnel's."""

import math
from typing import Any

from .._core.typing import Array, ArrayLike
from .._dispatch import Function, elementwise
from .._rules import Partials, outs_of, with_partials


def gaussian_inverse(name: str, parameter: str, rate: int) -> Function:
    """Return the inverse x of an integral of exp(-rate x^2 / 2), which has x'' = rate x x'^2."""

    def curvature(_: int, y: Any) -> Any:
        first = slope(y, None)
        return rate * inverse(y, None) * first * first

    slope = elementwise(name, parameter, kernel=f"{name}_slope", derivative=curvature)
    inverse = elementwise(name, parameter, derivative=lambda _, y: slope(y, None))
    return inverse


# erf' = -erfc' = 2 exp(-x^2) / sqrt(pi).
_erf_rule = Partials("erf", "x")
_erf = elementwise("erf", "x", derivative=_erf_rule)
_erfc = elementwise("erfc", "x", derivative=lambda position, x: -_erf_rule(position, x))
# 2 x erfcx(x) - 2 / sqrt(pi) and 2i / sqrt(pi) - 2 z wofz(z), which would cancel.
_erfcx = with_partials("erfcx", "x")
_wofz = with_partials("wofz", "z")
# +-sqrt(pi) exp(x^2) / 2 at the result x.
_erfinv = gaussian_inverse("erfinv", "y", 2)
_erfcinv = gaussian_inverse("erfcinv", "y", 2)
# 1 - 2 x dawsn(x), which would cancel.
_dawsn = with_partials("dawsn", "x")
_voigt_profile = with_partials("voigt_profile", "x", "sigma", "gamma")


def _erfi_curvature(_: int, x: Any) -> Any:
    return _erfi_slope(x, None) * x * 2


def _fresnel_curvatures(_: int, z: Any) -> tuple[Any, Any]:
    sine, cosine = _fresnel_slope(z, None)
    return cosine * z * math.pi, sine * z * -math.pi


_erfi_slope = elementwise("erfi", "x", kernel="erfi_slope", derivative=_erfi_curvature)
_erfi = elementwise("erfi", "x", derivative=lambda _, x: _erfi_slope(x, None))
_fresnel_slope = elementwise("fresnel", "z", kernel="fresnel_slope", derivative=_fresnel_curvatures)
_fresnel = elementwise("fresnel", "z", derivative=lambda _, z: _fresnel_slope(z, None))


def erf(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the error function.

    ``erf(x) = 2 / sqrt(pi) * integral of exp(-t**2) dt from 0 to x``

    Parameters
    ----------
    x : array or scalar
        Real or complex.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Special values
    --------------
    A real result is never outside [-1, 1]. `erf`, `erfc` and `erfcx` commute with conjugation,
    signs of zero included, and their imaginary part is exactly 0 on the real axis. On the imaginary
    axis the real part of `erf` is exactly 0, and that of `erfc` exactly 1.

    A part that overflows is an infinity of the right sign. With an infinite part in the argument,
    the result is the limit if there is one, and otherwise has a NaN.

    Notes
    -----
    A real result is 1 - exp(-t) with the sign of x, where a polynomial approximates t = -log
    erfc(|x|). That runs in the array's own precision, with no branch. A complex result comes from
    Taylor's series inside the unit disc, and from `erfc` outside it.

    Derivatives
    -----------
    ``2 * exp(-x**2) / sqrt(pi)``. The higher ones, to order 4, are Hermite polynomials times that.
    They are computed in double precision, without rounding x^2.

    Accuracy
    --------
    Two terms cancel at the complex zeros, which are near the diagonals, outside the unit disc.
    There the error is in ULP of 1. If one part of a complex result is much smaller than the other,
    it has fewer correct digits.

    References
    ----------
    - DLMF 7.2 (definition), https://dlmf.nist.gov/7.2
    - DLMF 7.6 (Taylor's series), https://dlmf.nist.gov/7.6
    - DLMF 7.10 (derivatives), https://dlmf.nist.gov/7.10
    - Weideman (1994), "Computation of the complex error function", SIAM Journal on Numerical
      Analysis 31(5), 1497-1518.

    Examples
    --------
    >>> erf([-1.0, 0.5, 6.0])
    array([-0.84270079,  0.52049988,  1.        ])
    """
    return _erf(x, out)


def erfc(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the complementary error function, accurately where it is small.

    ``erfc(x) = 1 - erf(x) = 2 / sqrt(pi) * integral of exp(-t**2) dt from x to inf``

    The parameters are those of `erf`.

    Special values
    --------------
    Complex arguments follow the rules of `erf`.

    Notes
    -----
    It is exp(-x^2) times `erfcx`, without rounding x^2. A complex argument x + iy is computed in
    double precision. The phase of its exponential, 2xy, is reduced as an exact product, even where
    that product overflows.

    Derivatives
    -----------
    The negatives of those of `erf`.

    Accuracy
    --------
    Two terms cancel at the complex zeros, which are near the diagonals of the left half-plane.
    There the error is in ULP of 1.

    References
    ----------
    - DLMF 7.2 (definition), https://dlmf.nist.gov/7.2
    - Weideman (1994), "Computation of the complex error function", SIAM Journal on Numerical
      Analysis 31(5), 1497-1518.

    Examples
    --------
    >>> erfc([1.0, 26.0])
    array([1.57299207e-001, 5.66319241e-296])
    """
    return _erfc(x, out)


def erfcx(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the scaled complementary error function, which does not underflow as `erfc` does.

    ``erfcx(x) = exp(x**2) * erfc(x)``

    The parameters are those of `erf`.

    Special values
    --------------
    It overflows below about -26.6, or -9.38 in single precision. Complex arguments follow the rules
    of `erf`.

    Notes
    -----
    For real x >= 0 it is 1 / D, where D = 1 + sqrt(pi) x - x h(x) and the rational function h is a
    small correction. For complex z in the right half-plane it is Weideman's power series in
    (5 - z) / (5 + z), in double precision. In the left half-plane it is 2 exp(x^2) - erfcx(-x).

    Derivatives
    -----------
    ``2 * x * erfcx(x) - 2 / sqrt(pi)``, to order 4. That form cancels, so it is not used. Real
    derivatives come from a continued fraction for the ratio of each to the one before, and complex
    ones from a series for each order.

    Accuracy
    --------
    Two terms cancel at the complex zeros, which are near the diagonals of the left half-plane.
    There the error is in ULP of ``abs(erfcx(-z))``, and likewise for the derivatives at their
    zeros.

    References
    ----------
    - DLMF 7.2 (definition of erfc), https://dlmf.nist.gov/7.2
    - Weideman (1994), "Computation of the complex error function", SIAM Journal on Numerical
      Analysis 31(5), 1497-1518.

    Examples
    --------
    >>> erfcx([0.0, 1e8])
    array([1.00000000e+00, 5.64189584e-09])
    """
    return _erfcx(x, out)


def wofz(z: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute Faddeeva's function.

    ``wofz(z) = exp(-z**2) * erfc(-1j * z)``

    Real operands give a complex result. It takes a real x as x + 0i:
    float64 gives complex128, and narrower floats give complex64.

    Parameters
    ----------
    z : array or scalar
        Real or complex. The result is complex in either case.
    out : array, optional
        A complex NumPy, CuPy or PyTorch array to write the result to.

    Notes
    -----
    It is ``erfcx(-1j * z)``, by the method of `erfcx`.

    Derivatives
    -----------
    ``2j / sqrt(pi) - 2 * z * wofz(z)``, from those of `erfcx`, to order 4. For a real operand,
    `derivative` and `jvp` give the complex slope, and a reverse pass gives the real part of the
    cotangent.

    Accuracy
    --------
    Two terms cancel at the zeros, which are near the diagonals below the real axis. There the error
    is in ULP of ``abs(wofz(-z))``, and likewise for the derivatives at their zeros.

    If one part of the result is much smaller than the other, it has fewer correct digits. The real
    part just above the real axis, which is Voigt's profile, keeps at least 8 digits in double
    precision however small it is. On the axis it is exp(-x^2) to full accuracy. `voigt_profile`
    keeps every digit.

    References
    ----------
    - DLMF 7.2 (definition), https://dlmf.nist.gov/7.2
    - Weideman (1994), "Computation of the complex error function", SIAM Journal on Numerical
      Analysis 31(5), 1497-1518.

    Examples
    --------
    >>> wofz([0.0, 1.0])
    array([1.        +0.j        , 0.36787944+0.60715771j])
    """
    return _wofz(z, out)


def erfinv(y: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the inverse of `erf`.

    ``erfinv(y) = the x with erf(x) == y``

    Parameters
    ----------
    y : array or scalar
        Real. The result is NaN outside [-1, 1].
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Notes
    -----
    It is y times a polynomial in log(1 - y^2). In the tails, a polynomial gives a first guess,
    which one or two steps of Newton's method refine. They solve x^2 - log erfcx(x) = -log(1 - |y|).

    Derivatives
    -----------
    ``sqrt(pi) / 2 * exp(x**2)``, where x is the result. That form would magnify the rounding error
    of x, so exp(x^2) is computed as erfcx(|x|) / (1 - |y|). Higher derivatives, to any order,
    follow from x'' = 2x x'^2.

    References
    ----------
    - DLMF 7.17 (inverse error functions), https://dlmf.nist.gov/7.17

    Examples
    --------
    >>> erfinv([-1.0, 0.5])
    array([      -inf, 0.47693628])
    """
    return _erfinv(y, out)


def erfcinv(y: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the inverse of `erfc`.

    ``erfcinv(y) = the x with erfc(x) == y``

    Parameters
    ----------
    y : array or scalar
        Real. The result is NaN outside [0, 2].
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Notes
    -----
    It uses the method of `erfinv`. In the tails that works from y itself, so no digits are lost in
    forming 1 - y.

    Derivatives
    -----------
    The negative of the slope of `erfinv` at the same result x. Higher derivatives, to any order,
    follow from x'' = 2x x'^2.

    References
    ----------
    - DLMF 7.17 (inverse error functions), https://dlmf.nist.gov/7.17

    Examples
    --------
    >>> erfcinv([1e-300, 1.0])
    array([26.20946996,  0.        ])
    """
    return _erfcinv(y, out)


def erfi(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the imaginary error function.

    ``erfi(x) = -1j * erf(1j * x) = 2 / sqrt(pi) * integral of exp(t**2) dt from 0 to x``

    The parameters are those of `erf`.

    Special values
    --------------
    It overflows beyond about 26.7, or 9.57 in single precision.

    Notes
    -----
    A real result is `dawsn` times 2 exp(x^2) / sqrt(pi), without rounding x^2. A complex result
    comes from `erf`.

    Derivatives
    -----------
    ``2 * exp(x**2) / sqrt(pi)``, to any order.

    Accuracy
    --------
    Beside the complex zeros, which are outside the unit disc, the error is in ULP of 1.

    References
    ----------
    - DLMF 7.5 (relation to Dawson's integral), https://dlmf.nist.gov/7.5

    Examples
    --------
    >>> erfi([-1.0, 0.5])
    array([-1.65042576,  0.61495209])
    """
    return _erfi(x, out)


def dawsn(x: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute Dawson's integral.

    ``dawsn(x) = exp(-x**2) * integral of exp(t**2) dt from 0 to x``

    The parameters are those of `erf`.

    Notes
    -----
    A real result is x times a polynomial in x^2 below |x| = 2, and 1 / x times one in 1 / x^2
    beyond. There are 16 pieces in all. A complex result comes from Taylor's series near 0, and
    elsewhere from exp(-x^2) and `wofz`.

    Derivatives
    -----------
    ``1 - 2 * x * dawsn(x)``, to order 4. That form cancels for a large x, so away from 0 they come
    from those of `wofz`.

    Accuracy
    --------
    Beside a complex zero other than 0, the error is in ULP of ``abs(wofz(z))``, where z is `x`
    moved to the upper half-plane. Beside a zero of a derivative, it is in ULP of that derivative of
    `wofz`.

    References
    ----------
    - DLMF 7.2 (definition), https://dlmf.nist.gov/7.2
    - DLMF 7.5 (relation to Faddeeva's function), https://dlmf.nist.gov/7.5

    Examples
    --------
    >>> dawsn([1.0, 100.0])
    array([0.53807951, 0.00500025])
    """
    return _dawsn(x, out)


def fresnel(
    z: ArrayLike,
    s: Array | None = None,
    c: Array | None = None,
    /,
    *,
    out: tuple[Array | None, Array | None] | None = None,
) -> tuple[Array, Array]:
    """Compute the Fresnel integrals S and C.

    ``S(z) = integral of sin(pi * t**2 / 2) dt from 0 to z``
    ``C(z) = integral of cos(pi * t**2 / 2) dt from 0 to z``

    Parameters
    ----------
    z : array or scalar
        Real or complex.
    s, c : array, optional
        NumPy, CuPy or PyTorch arrays to write the results to.
    out : tuple, optional
        The same two, as one keyword argument. Either may be None.

    Returns
    -------
    s, c : array
        Both are odd, and tend to 1/2 along the positive real axis.

    Notes
    -----
    Up to |z| = 1.25, both come from polynomials in z^4. Beyond that, real results combine the sine
    and cosine of pi z^2 / 2 with the auxiliary functions f and g of the DLMF, and complex ones come
    from `erfcx`. The phase is reduced from the exact square, so it is right however large z is.

    Derivatives
    -----------
    ``sin(pi * z**2 / 2)`` and ``cos(pi * z**2 / 2)``, to any order.

    Accuracy
    --------
    Beside the complex zeros, which are outside the unit disc, the error is in ULP of 1/2.

    References
    ----------
    - DLMF 7.2 (definitions and auxiliary functions), https://dlmf.nist.gov/7.2
    - DLMF 7.5 (relation to the error function), https://dlmf.nist.gov/7.5

    Examples
    --------
    >>> fresnel([1.0, 1000.0])
    (array([0.43825915, 0.49968169]), array([0.7798934, 0.5      ]))
    """
    return _fresnel(z, outs_of("fresnel", 2, (s, c), out))  # type: ignore[no-any-return]


def voigt_profile(
    x: ArrayLike, sigma: ArrayLike, gamma: ArrayLike, /, out: Array | None = None
) -> Array:
    """Compute Voigt's profile: the density of the sum of a normal and a Cauchy variable.

    ``voigt_profile(x, sigma, gamma) = real(wofz(z)) / (sigma * sqrt(2 * pi))``
    ``z = (x + 1j * gamma) / (sigma * sqrt(2))``

    Parameters
    ----------
    x : array or scalar
        Real. The distance from the centre of the line.
    sigma : array or scalar
        The standard deviation of the normal part. A negative one gives NaN.
    gamma : array or scalar
        The half-width at half-maximum of the Cauchy part. A negative one gives NaN.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Special values
    --------------
    With one width of 0 it is the other distribution's density. With both it is inf at x = 0, and 0
    elsewhere.

    Notes
    -----
    The convolution is a trapezoid rule, whose terms are all positive, plus a correction for the
    poles of the Cauchy density. So the far wings of a narrow line keep their relative accuracy,
    which the real part of `wofz` does not.

    Derivatives
    -----------
    The three first derivatives come from the same rule. The higher ones come from those of `wofz`.
    They go to a total order of 4, in which a derivative in `sigma` counts twice.

    Accuracy
    --------
    The slopes in the widths have zeros. With r = hypot(x, sigma, gamma), the error of that in
    `sigma` is in ULP of at least the profile times sigma / r^2. The error of that in `gamma` is in
    ULP of at least the slope in `x`. A higher derivative is as accurate as a part of a derivative
    of `wofz`, so it has fewer correct digits in the wings of a narrow line.

    References
    ----------
    - DLMF 7.19 (Voigt functions), https://dlmf.nist.gov/7.19
    - Matta and Reichel (1971), "Uniform computation of the error function and other related
      functions", Mathematics of Computation 25, 339-344.

    Examples
    --------
    >>> voigt_profile([0.0, 30.0], 1.0, 1e-12)
    array([3.98942280e-01, 3.54863178e-16])
    """
    return _voigt_profile(x, sigma, gamma, out)
