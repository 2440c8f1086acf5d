"""The gamma function, its logarithms, and the inverse of digamma."""

import math
from typing import Any, Literal

from .._autodiff.algebra import ZERO
from .._core.arrays import is_complex
from .._core.typing import Array, ArrayLike
from .._dispatch import elementwise
from .._exact import exact_factorials
from .._rules import Partials, with_partials
from .algebraic import copysign, multiply
from .polygamma import digamma
from .power import pow


def _loggamma_rule(_: int, z: Any) -> Any:
    """Digamma, but NaN at every order where the real function is."""
    return digamma(z if is_complex(z) else _loggamma_domain_step(z, None))


_loggamma_domain_step = elementwise(
    "loggamma", "z", kernel="loggamma_domain_step", derivative=lambda *_: 1
)
_gamma = with_partials("gamma", "z")
_rgamma = with_partials("rgamma", "z")
_loggamma = elementwise("loggamma", "z", derivative=_loggamma_rule)
_gammaln = elementwise("gammaln", "x", derivative=lambda _, x: digamma(x))
_gammasgn = elementwise("gammasgn", "x", derivative=lambda _, x: ZERO)
_digammainv = with_partials("digammainv", "y")

# The n-th derivative is the sum of polygamma(n - 1, a - j / 2) over j < d.
_multigammaln = with_partials("multigammaln", "a", "d")


def _factorial2_rule(_: int, n: Any) -> Any:
    """Even and odd n each lie on a multiple of the curve 2^(n / 2) gamma(n / 2 + 1)."""
    half = 0.25 * (n + copysign(n, 1))  # 0 for a negative n, where digamma has poles
    return 0.5 * (math.log(2) + digamma(half + 1)) * factorial2(n)


_factorial = with_partials("factorial", "n")
_factorial2 = elementwise("factorial2", "n", derivative=_factorial2_rule)
_continued_factorial = elementwise(
    "factorial",
    "n",
    kernel="factorial_step",
    derivative=Partials("factorial", "n", kernel="factorial_step"),
)


def _is_continued(name: str, exact: bool, extend: str) -> bool:
    if extend not in ("zero", "complex"):
        raise ValueError(f"{name}: `extend` must be 'zero' or 'complex', not {extend!r}")
    if exact and extend == "complex":
        raise ValueError(f"{name}: `exact=True` is for integers, so it excludes extend='complex'")
    return extend == "complex"


def _of_real(name: str, function: Any, n: Any, out: Any) -> Any:
    try:
        return function(n, out)
    except TypeError:
        if is_complex(n):
            raise ValueError(f"{name}: `n` is complex, which needs extend='complex'") from None
        raise


def gamma(z: ArrayLike, out: Array | None = None) -> Array:
    """Compute the gamma function.

    ``gamma(z) = integral of t**(z - 1) * exp(-t) dt from 0 to inf, for real(z) > 0``
    ``gamma(z) = gamma(z + 1) / z, elsewhere``

    Parameters
    ----------
    z : array or scalar
        Real or complex.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Returns
    -------
    array
        Exact at the integers whose factorial the dtype holds. A real result is ``inf`` at +0,
        ``-inf`` at -0 and NaN at the negative integers; a complex one is NaN at every pole.

    Special values
    --------------
    An infinite complex argument that is not on the real axis gives NaN.

    Notes
    -----
    A real argument above -1 takes Stirling's formula, with a rational function for its correction,
    and whole numbers take a table. Elsewhere the reflection formula maps the left half-plane to the
    right, and the recurrence moves a small argument up to where Stirling's series holds, in
    extended precision; see `docs/gamma.md`. Beyond |z| of several thousand, a complex argument
    takes scalar code in 192-bit arithmetic.

    Derivatives
    -----------
    ``gamma(z) * digamma(z)``, to order 3.

    Accuracy
    --------
    It is tested for real and imaginary parts up to 2^60. Far beyond that the phase is lost, so the
    infinite parts of a result that overflows can have either sign.

    References
    ----------
    - DLMF 5.2 (definition), https://dlmf.nist.gov/5.2
    - DLMF 5.5 (recurrence and reflection), https://dlmf.nist.gov/5.5
    - DLMF 5.11 (Stirling's series), https://dlmf.nist.gov/5.11

    Examples
    --------
    >>> gamma([5.0, 0.5])
    array([24.        ,  1.77245385])
    """
    return _gamma(z, out)


def rgamma(z: ArrayLike, out: Array | None = None) -> Array:
    """Compute the reciprocal of the gamma function.

    ``rgamma(z) = 1 / gamma(z)``

    Parameters
    ----------
    z : array or scalar
        Real or complex.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Returns
    -------
    array
        Zero at the poles of `gamma`.

    Special values
    --------------
    An infinite complex argument that is not on the real axis gives NaN.

    Notes
    -----
    It uses the method of `gamma` with the exponent negated, so it is accurate even where
    `gamma` overflows. What `gamma` says of huge complex arguments holds here too.

    Derivatives
    -----------
    ``-digamma(z) / gamma(z)``, to order 3. At a zero, such as -2, each is its finite limit.

    References
    ----------
    - DLMF 5.2 (definition), https://dlmf.nist.gov/5.2
    - DLMF 5.5 (recurrence and reflection), https://dlmf.nist.gov/5.5
    - DLMF 5.11 (Stirling's series), https://dlmf.nist.gov/5.11

    Examples
    --------
    >>> rgamma([3.0, -2.0])
    array([0.5, 0. ])
    """
    return _rgamma(z, out)


def loggamma(z: ArrayLike, out: Array | None = None) -> Array:
    """Compute the principal branch of the logarithm of gamma.

    ``loggamma(z) = log(gamma(z)) for z > 0, continued analytically to complex z``

    For complex z it can differ from the principal logarithm of ``gamma(z)`` by a multiple of
    2 pi i.

    Parameters
    ----------
    z : array or scalar
        Real or complex.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Returns
    -------
    array
        NaN for a real negative `z`. The complex function is analytic off the negative real axis, on
        which the sign of the zero imaginary part chooses the side.

    Special values
    --------------
    The imaginary part is -4 pi at -3.4 + 0i, and 4 pi at -3.4 - 0i. A complex result is NaN in both
    parts at a pole, and at an infinity off the real axis.

    Notes
    -----
    A real argument takes the method of `gammaln`. A complex one takes Stirling's series, after the
    reflection formula and the recurrence have moved it to where that holds; see
    `docs/gamma.md`.

    Derivatives
    -----------
    `digamma`, to any order. They are NaN for a real z < 0, as the function is.

    References
    ----------
    - DLMF 5.2 (the gamma function), https://dlmf.nist.gov/5.2
    - DLMF 5.5 (recurrence and reflection), https://dlmf.nist.gov/5.5
    - DLMF 5.11 (Stirling's series), https://dlmf.nist.gov/5.11

    Examples
    --------
    >>> complex(loggamma(-3.4 + 0j).round(6))
    (-1.121192-12.566371j)
    """
    return _loggamma(z, out)


def gammaln(x: ArrayLike, out: Array | None = None) -> Array:
    """Compute the logarithm of the absolute value of gamma.

    ``gammaln(x) = log(abs(gamma(x)))``

    Parameters
    ----------
    x : array or scalar
        Real. For complex values, use `loggamma`.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Returns
    -------
    array
        ``inf`` at the poles and at both infinities.

    Notes
    -----
    From x = 2/3 up, it is a form of Stirling's formula that vanishes at 1 and 2, in double-word
    arithmetic, plus (x - 1) (x - 2) times a rational function. Between 0 and 2/3 it is -log x plus
    another rational function. Both run in the array's own precision.

    A negative x takes the reflection formula. Where that cancels, near a zero, the result is
    computed again as `docs/gamma.md` describes.

    Derivatives
    -----------
    `digamma`, to any order.

    Accuracy
    --------
    The error is relative near the zeros too.

    References
    ----------
    - DLMF 5.2 (the gamma function), https://dlmf.nist.gov/5.2
    - DLMF 5.5 (reflection), https://dlmf.nist.gov/5.5
    - DLMF 5.11 (Stirling's formula), https://dlmf.nist.gov/5.11

    Examples
    --------
    >>> gammaln([1.0, 3.0, -0.5])
    array([0.        , 0.69314718, 1.26551212])
    """
    return _gammaln(x, out)


lgamma = gammaln


def gammasgn(x: ArrayLike, out: Array | None = None) -> Array:
    """Compute the sign of gamma, which `gammaln` drops.

    ``gammasgn(x) = gamma(x) / abs(gamma(x))``

    Parameters
    ----------
    x : array or scalar
        Real.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Returns
    -------
    array
        1 or -1. It is 1 at +0, -1 at -0, and NaN at the negative integers.

    Notes
    -----
    A negative x gives -1 where its floor is odd.

    Derivatives
    -----------
    0, to any order.

    References
    ----------
    - DLMF 5.2 (the gamma function), https://dlmf.nist.gov/5.2
    - DLMF 5.5 (reflection), https://dlmf.nist.gov/5.5

    Examples
    --------
    >>> gammasgn([2.0, -0.5, -1.5])
    array([ 1., -1.,  1.])
    """
    return _gammasgn(x, out)


def multigammaln(a: ArrayLike, d: ArrayLike, out: Array | None = None) -> Array:
    """Compute the logarithm of the multivariate gamma function.

    ``multigammaln(a, d) = d * (d - 1) / 4 * log(pi) + sum of gammaln(a - j / 2) over 0 <= j < d``

    `d` must meet the same conditions as the order `n` of `polygamma`.

    Parameters
    ----------
    a : array or scalar
        Real.
    d : int or integer array
        The dimension, which broadcasts with `a` and never widens its dtype.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Returns
    -------
    array
        NaN unless ``a > (d - 1) / 2``.

    Notes
    -----
    Up to d = 256, the terms are added one by one. Beyond that, the sum is computed as a difference
    of logarithms of Barnes's G function, so that the time is bounded.

    Derivatives
    -----------
    The sum of ``digamma(a - j / 2)``, to order 3.

    References
    ----------
    - DLMF 35.3 (definition), https://dlmf.nist.gov/35.3
    - DLMF 5.17 (Barnes's G function), https://dlmf.nist.gov/5.17

    Examples
    --------
    >>> multigammaln([3.0, 0.5], 2)
    array([1.55019499,        nan])
    """
    return _multigammaln(a, d, out)


def digammainv(y: ArrayLike, out: Array | None = None) -> Array:
    """Compute the inverse of `digamma` on the positive real axis.

    ``digammainv(y) = the x > 0 with digamma(x) == y``

    Parameters
    ----------
    y : array or scalar
        Real.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Returns
    -------
    array
        From 0 at ``-inf`` to ``inf`` at ``inf``.

    Notes
    -----
    Newton's method runs to convergence, in at most 8 steps. The first guess inverts the asymptotic
    form of digamma at 0 or at infinity, whichever is nearer.

    Derivatives
    -----------
    ``1 / trigamma(x)`` at the result x, to order 3.

    References
    ----------
    - DLMF 5.2 (the digamma function), https://dlmf.nist.gov/5.2
    - Minka (2000), "Estimating a Dirichlet distribution", appendix C,
      https://tminka.github.io/papers/dirichlet/minka-dirichlet.pdf

    Examples
    --------
    >>> float(digammainv(0))
    1.4616321449683622
    """
    return _digammainv(y, out)


def factorial(
    n: ArrayLike,
    exact: bool = False,
    extend: Literal["zero", "complex"] = "zero",
    out: Array | None = None,
) -> Array:
    """Compute the factorial.

    ``factorial(n) = 1 * 2 * ... * n = gamma(n + 1)``

    Parameters
    ----------
    n : array or scalar
        Real, and not necessarily whole. It may be complex if `extend` is "complex".
    exact : bool
        Whether to compute with Python's integers. Then `n` must be a Python or NumPy integer, or an
        array of those. An array gives int64 if every result fits, and otherwise dtype object.
    extend : "zero" or "complex"
        With "zero", a negative `n` gives 0. With "complex", the result is ``gamma(n + 1)`` for
        every `n`, and NaN at the negative integers.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Raises
    ------
    ValueError
        If `exact` is true and `n` is not of an integer type, or if `n` is complex and `extend` is
        not "complex".

    Notes
    -----
    Whole numbers are looked up in a table. Others are ``n * gamma(n)``, so n + 1 is not rounded.

    Derivatives
    -----------
    Those of ``gamma(n + 1)``, to order 3. They are 0 for n < 0, unless `extend` is "complex".

    Accuracy
    --------
    The factorial of a whole number is exact if the dtype can hold it.

    References
    ----------
    - DLMF 5.4 (factorials), https://dlmf.nist.gov/5.4
    - DLMF 5.2 (the gamma function), https://dlmf.nist.gov/5.2

    Examples
    --------
    >>> factorial([-1, 0, 5]).tolist()
    [0.0, 1.0, 120.0]
    >>> factorial(25, exact=True)
    15511210043330985984000000
    """
    if _is_continued("factorial", exact, extend):
        return _continued_factorial(n, out)
    if exact:
        return exact_factorials("factorial", n, 1, out)
    return _of_real("factorial", _factorial, n, out)


def factorial2(
    n: ArrayLike,
    exact: bool = False,
    extend: Literal["zero", "complex"] = "zero",
    out: Array | None = None,
) -> Array:
    """Compute the double factorial, the product of every second number down from `n`.

    ``factorial2(n) = n * (n - 2) * (n - 4) * ...``
    ``factorial2(n, extend="complex") = sqrt(2 / pi) * 2**(n / 2) * gamma(n / 2 + 1)``

    Parameters
    ----------
    n : array or scalar
        Whole numbers, of an integer or floating dtype. A positive fraction gives NaN. It may be any
        real or complex number if `extend` is "complex".
    exact : bool
        Whether to compute with Python's integers. Then `n` must be a Python or NumPy integer, or an
        array of those. An array gives int64 if every result fits, and otherwise dtype object.
    extend : "zero" or "complex"
        With "zero", a negative `n` gives 0. With "complex", the result is the second formula. That
        agrees with the first at odd `n`, and is sqrt(2 / pi) times it at even `n`.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Raises
    ------
    ValueError
        If `exact` is true and `n` is not of an integer type, or if `n` is complex and `extend` is
        not "complex".

    Notes
    -----
    Whole numbers are looked up in a table. The extension is a product of `pow` and `factorial`.

    Derivatives
    -----------
    ``factorial2(n) * (log(2) + digamma(n / 2 + 1)) / 2``. That is the slope of the second formula,
    scaled to pass through the result. It goes to any order, and for the extension to order 3.

    Accuracy
    --------
    Without the extension, a result is exact if the dtype can hold it.

    References
    ----------
    - DLMF 5.4 (factorials), https://dlmf.nist.gov/5.4

    Examples
    --------
    >>> factorial2([0, 7, 8]).tolist()
    [1.0, 105.0, 384.0]
    >>> factorial2(35, exact=True)
    221643095476699771875
    """
    if _is_continued("factorial2", exact, extend):
        half = multiply(0.5, n)
        scale = multiply(math.sqrt(2 / math.pi), pow(2, half))
        return multiply(scale, _continued_factorial(half, None), out)
    if exact:
        return exact_factorials("factorial2", n, 2, out)
    return _of_real("factorial2", _factorial2, n, out)
