"""Poisson's, the chi-squared and the gamma distribution, and their inverses."""

from ..._core.typing import Array, ArrayLike
from ..._dispatch import elementwise
from ..._rules import NegatedPartials, Partials, quantile_function, with_partials

_pdtr_rule = Partials("pdtr", "k", "m")
_pdtr = elementwise("pdtr", "k", "m", derivative=_pdtr_rule)
_pdtrc = elementwise("pdtrc", "k", "m", derivative=NegatedPartials(_pdtr_rule))
_pdtri = quantile_function("pdtri", "k", "y", of=_pdtr)
_pdtrik = with_partials("pdtrik", "p", "m")
_chdtr_rule = Partials("chdtr", "v", "x")
_chdtr = elementwise("chdtr", "v", "x", derivative=_chdtr_rule)
_chdtrc = elementwise("chdtrc", "v", "x", derivative=NegatedPartials(_chdtr_rule))
_chdtri = quantile_function("chdtri", "v", "p", of=_chdtrc)
_chdtriv = with_partials("chdtriv", "p", "x")
_gdtr_rule = Partials("gdtr", "a", "b", "x")
_gdtr = elementwise("gdtr", "a", "b", "x", derivative=_gdtr_rule)
_gdtrc = elementwise("gdtrc", "a", "b", "x", derivative=NegatedPartials(_gdtr_rule))
_gdtrix = quantile_function("gdtrix", "a", "b", "p", of=_gdtr)
_gdtria = quantile_function("gdtria", "p", "b", "x", of=_gdtr, position=0)
_gdtrib = with_partials("gdtrib", "a", "p", "x")


def pdtr(k: ArrayLike, m: ArrayLike, out: Array | None = None) -> Array:
    """Compute Poisson's CDF: the chance of at most `k` events when the mean is `m`.

    ``pdtr(k, m) = gammaincc(floor(k) + 1, m)``

    It is NaN unless ``k >= 0`` and ``m >= 0``.

    Notes
    -----
    It uses the method of `gammaincc`, and does not round k + 1 even above 2^53. See
    `docs/incomplete_gamma.md`.

    Derivatives
    -----------
    Any order in m. The function is constant between whole counts, so those in k are 0.

    References
    ----------
    - DLMF 8.2 (the incomplete gamma functions), https://dlmf.nist.gov/8.2
    - DLMF 8.23 (their use in statistics), https://dlmf.nist.gov/8.23

    Examples
    --------
    >>> f"{pdtr(2, 3):.12g}"
    '0.423190081127'
    """
    return _pdtr(k, m, out)


def pdtrc(k: ArrayLike, m: ArrayLike, out: Array | None = None) -> Array:
    """Compute the chance of more than `k` Poisson events when the mean is `m`.

    ``pdtrc(k, m) = 1 - pdtr(k, m)``

    The domain is that of `pdtr`.

    Notes
    -----
    It uses the method of `gammainc`, which is accurate where it is small. See
    `docs/incomplete_gamma.md`.

    Derivatives
    -----------
    Any order in m. The function is constant between whole counts, so those in k are 0.

    References
    ----------
    - DLMF 8.2 (the incomplete gamma functions), https://dlmf.nist.gov/8.2
    - DLMF 8.23 (their use in statistics), https://dlmf.nist.gov/8.23

    Examples
    --------
    >>> f"{pdtrc(100, 1):.12g}"
    '3.94147589064e-161'
    """
    return _pdtrc(k, m, out)


def pdtri(k: ArrayLike, y: ArrayLike, out: Array | None = None) -> Array:
    """Compute the inverse of `pdtr` in the mean.

    ``pdtri(k, y) = the m with pdtr(k, m) == y``

    `k` is rounded toward zero. It is NaN unless that is finite and not negative, and ``0 <= y <=
    1``.

    Notes
    -----
    It uses the method of `gammainccinv`. See `docs/incomplete_gamma.md`.

    Derivatives
    -----------
    Any order in y. Those in k are 0.

    References
    ----------
    - DLMF 8.2 (the incomplete gamma functions), https://dlmf.nist.gov/8.2
    - DLMF 8.23 (their use in statistics), https://dlmf.nist.gov/8.23

    Examples
    --------
    >>> f"{pdtri(2, 0.05):.12g}"
    '6.29579362187'
    """
    return _pdtri(k, y, out)


def pdtrik(p: ArrayLike, m: ArrayLike, out: Array | None = None) -> Array:
    """Compute the inverse of Poisson's CDF in the number of events.

    ``pdtrik(p, m) = the k with gammaincc(k + 1, m) == p``

    The result is not rounded, and is 0 wherever the root is negative. It is NaN unless ``0 <= p <
    1`` and `m` is finite and not negative.

    Notes
    -----
    The secant method solves for the logarithm of the unknown, so that the normal deviate of the
    smaller tail is right. See `docs/incomplete_gamma.md`.

    Derivatives
    -----------
    The first in each argument, by implicit differentiation. They are NaN where the level is 0 or 1.

    Accuracy
    --------
    The error is in ULP of the result or of 1, whichever is larger.

    References
    ----------
    - DLMF 8.2 (the incomplete gamma functions), https://dlmf.nist.gov/8.2
    - DLMF 8.23 (their use in statistics), https://dlmf.nist.gov/8.23

    Examples
    --------
    >>> f"{pdtrik(0.95, 10):.12g}"
    '14.9546493231'
    """
    return _pdtrik(p, m, out)


def chdtr(v: ArrayLike, x: ArrayLike, out: Array | None = None) -> Array:
    """Compute the CDF of the chi-squared distribution with `v` degrees of freedom.

    ``chdtr(v, x) = gammainc(v / 2, x / 2)``

    It is NaN unless ``v >= 0`` and ``x >= 0``, and if both are 0 or both are infinite.

    Notes
    -----
    It uses the method of `gammainc`, and the halves are exact even for subnormals. See
    `docs/incomplete_gamma.md`.

    Derivatives
    -----------
    Any order in x, and up to the second in v, mixed ones included.

    References
    ----------
    - DLMF 8.2 (the incomplete gamma functions), https://dlmf.nist.gov/8.2
    - DLMF 8.23 (their use in statistics), https://dlmf.nist.gov/8.23

    Examples
    --------
    >>> f"{chdtr(3, 2.5):.12g}"
    '0.524708916657'
    """
    return _chdtr(v, x, out)


def chdtrc(v: ArrayLike, x: ArrayLike, out: Array | None = None) -> Array:
    """Compute the upper tail of the chi-squared distribution, the p-value of its test.

    ``chdtrc(v, x) = 1 - chdtr(v, x)``

    The domain is that of `chdtr`.

    Notes
    -----
    It uses the method of `gammaincc`, which is accurate where it is small. See
    `docs/incomplete_gamma.md`.

    Derivatives
    -----------
    The negatives of those of `chdtr`.

    References
    ----------
    - DLMF 8.2 (the incomplete gamma functions), https://dlmf.nist.gov/8.2
    - DLMF 8.23 (their use in statistics), https://dlmf.nist.gov/8.23

    Examples
    --------
    >>> f"{chdtrc(3, 1000):.12g}"
    '1.79942087653e-216'
    """
    return _chdtrc(v, x, out)


def chdtri(v: ArrayLike, p: ArrayLike, out: Array | None = None) -> Array:
    """Compute the inverse of `chdtrc` in x: the statistic whose p-value is `p`.

    ``chdtri(v, p) = the x with chdtrc(v, x) == p``

    Note that `p` is the upper tail. It is NaN unless `v` is positive and finite, and ``0 <= p <=
    1``.

    Notes
    -----
    It uses the method of `gammainccinv`. See `docs/incomplete_gamma.md`.

    Derivatives
    -----------
    By implicit differentiation, to a total order of 2, and in p alone to any order.

    References
    ----------
    - DLMF 8.2 (the incomplete gamma functions), https://dlmf.nist.gov/8.2
    - DLMF 8.23 (their use in statistics), https://dlmf.nist.gov/8.23

    Examples
    --------
    >>> f"{chdtri(1, 0.05):.12g}"
    '3.84145882069'
    """
    return _chdtri(v, p, out)


def chdtriv(p: ArrayLike, x: ArrayLike, out: Array | None = None) -> Array:
    """Compute the inverse of `chdtr` in the degrees of freedom.

    ``chdtriv(p, x) = the v with chdtr(v, x) == p``

    It is NaN unless ``0 <= p <= 1`` and `x` is positive and finite.

    Notes
    -----
    The secant method solves for the logarithm of the unknown, so that the normal deviate of the
    smaller tail is right. See `docs/incomplete_gamma.md`.

    Derivatives
    -----------
    The first in each argument, by implicit differentiation. They are NaN where the level is 0 or 1.

    References
    ----------
    - DLMF 8.2 (the incomplete gamma functions), https://dlmf.nist.gov/8.2
    - DLMF 8.23 (their use in statistics), https://dlmf.nist.gov/8.23

    Examples
    --------
    >>> f"{chdtriv(0.95, 11):.12g}"
    '4.95451497239'
    """
    return _chdtriv(p, x, out)


def gdtr(a: ArrayLike, b: ArrayLike, x: ArrayLike, out: Array | None = None) -> Array:
    """Compute the CDF of the gamma distribution with rate `a` and shape `b`.

    ``gdtr(a, b, x) = gammainc(b, a * x)``

    It is NaN if an argument is negative.

    Special values
    --------------
    Otherwise they are those of `gammainc`.

    Notes
    -----
    It uses the method of `gammainc`. The product is not rounded, which would cost a far tail three
    digits. See `docs/incomplete_gamma.md`.

    Derivatives
    -----------
    All up to a total order of 2. Also any order in x or in a, with up to the second in b.

    References
    ----------
    - DLMF 8.2 (the incomplete gamma functions), https://dlmf.nist.gov/8.2
    - DLMF 8.23 (their use in statistics), https://dlmf.nist.gov/8.23

    Examples
    --------
    >>> f"{gdtr(2, 3, 1.5):.12g}"
    '0.576809918873'
    """
    return _gdtr(a, b, x, out)


def gdtrc(a: ArrayLike, b: ArrayLike, x: ArrayLike, out: Array | None = None) -> Array:
    """Compute the upper tail of the gamma distribution with rate `a` and shape `b`.

    ``gdtrc(a, b, x) = 1 - gdtr(a, b, x)``

    The domain is that of `gdtr`.

    Notes
    -----
    It uses the method of `gammaincc`, which is accurate where it is small. See
    `docs/incomplete_gamma.md`.

    Derivatives
    -----------
    The negatives of those of `gdtr`.

    References
    ----------
    - DLMF 8.2 (the incomplete gamma functions), https://dlmf.nist.gov/8.2
    - DLMF 8.23 (their use in statistics), https://dlmf.nist.gov/8.23

    Examples
    --------
    >>> f"{gdtrc(2, 3, 300):.12g}"
    '4.78664267869e-256'
    """
    return _gdtrc(a, b, x, out)


def gdtrix(a: ArrayLike, b: ArrayLike, p: ArrayLike, out: Array | None = None) -> Array:
    """Compute the inverse of `gdtr` in x, the quantile of the gamma distribution.

    ``gdtrix(a, b, p) = gammaincinv(b, p) / a``

    It is NaN unless ``a >= 0``, `b` is positive and finite, and ``0 <= p <= 1``.

    Notes
    -----
    It uses the method of `gammaincinv`, and divides before that can underflow. See
    `docs/incomplete_gamma.md`.

    Derivatives
    -----------
    By implicit differentiation, to a total order of 2, and in p alone to any order.

    References
    ----------
    - DLMF 8.2 (the incomplete gamma functions), https://dlmf.nist.gov/8.2
    - DLMF 8.23 (their use in statistics), https://dlmf.nist.gov/8.23

    Examples
    --------
    >>> f"{gdtrix(2, 3, 0.5):.12g}"
    '1.33703015686'
    """
    return _gdtrix(a, b, p, out)


def gdtria(p: ArrayLike, b: ArrayLike, x: ArrayLike, out: Array | None = None) -> Array:
    """Compute the inverse of `gdtr` in the rate.

    ``gdtria(p, b, x) = gammaincinv(b, p) / x``

    It is NaN unless ``x >= 0``, `b` is positive and finite, and ``0 <= p <= 1``.

    Notes
    -----
    It is ``gdtrix(x, b, p)``. See `docs/incomplete_gamma.md`.

    Derivatives
    -----------
    By implicit differentiation, to a total order of 2, and in p alone to any order.

    References
    ----------
    - DLMF 8.2 (the incomplete gamma functions), https://dlmf.nist.gov/8.2
    - DLMF 8.23 (their use in statistics), https://dlmf.nist.gov/8.23

    Examples
    --------
    >>> f"{gdtria(0.5, 3, 2):.12g}"
    '1.33703015686'
    """
    return _gdtria(p, b, x, out)


def gdtrib(a: ArrayLike, p: ArrayLike, x: ArrayLike, out: Array | None = None) -> Array:
    """Compute the inverse of `gdtr` in the shape.

    ``gdtrib(a, p, x) = the b with gdtr(a, b, x) == p``

    It is NaN unless `a` is positive and finite, ``0 <= p <= 1``, and `x` is finite and not
    negative.

    Notes
    -----
    The secant method solves for the logarithm of the unknown, so that the normal deviate of the
    smaller tail is right. See `docs/incomplete_gamma.md`.

    Derivatives
    -----------
    The first in each argument, by implicit differentiation. They are NaN where the level is 0 or 1.

    References
    ----------
    - DLMF 8.2 (the incomplete gamma functions), https://dlmf.nist.gov/8.2
    - DLMF 8.23 (their use in statistics), https://dlmf.nist.gov/8.23

    Examples
    --------
    >>> f"{gdtrib(2, 0.5, 3):.12g}"
    '6.33003105519'
    """
    return _gdtrib(a, p, x, out)
