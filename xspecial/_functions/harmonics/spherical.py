"""Spherical harmonics and their polar factors, one at a time and in tables."""

from ..._core.typing import Array, ArrayLike
from ..._rules import with_partials
from ._tables import View, count, table_function

_polar = table_function("sph_legendre_p", "n", "m", "theta")
_polar_all = table_function("sph_legendre_p_all", "_n", "_m", "theta")
_harmonic = with_partials("sph_harm_y", "n", "m", "theta", "phi")
_harmonic_with_slopes = table_function("sph_harm_y", "n", "m", "theta", "phi")
_harmonic_all = table_function("sph_harm_y_all", "_n", "_m", "theta", "phi")


def sph_legendre_p(n: ArrayLike, m: ArrayLike, theta: ArrayLike, *, diff_n: int = 0) -> Array:
    """Compute the polar factor of a spherical harmonic, and its first derivatives.

    ``sph_legendre_p(n, m, theta)[0] = sph_harm_y(n, m, theta, 0)``

    Parameters
    ----------
    n : int or integer array
        The degree.
    m : int or integer array
        The order, of either sign.
    theta : array or scalar
        The angle from the north pole, from 0 to π.
    diff_n : int
        0, 1 or 2: how many derivatives to give beside the values.

    Returns
    -------
    array
        It is real, and has a first axis of length ``diff_n + 1``, even if that is 1.

    Special values
    --------------
    It is 0 unless |m| <= n. A degree above 65,536 gives NaN.

    Notes
    -----
    That of `sph_harm_y`.

    Derivatives
    -----------
    In `theta`, to order 6 beyond those of `diff_n`. They are finite at the poles, where they are
    taken from inside [0, π].

    Accuracy
    --------
    The error is measured in ULP of the amplitude where the function oscillates. `docs/harmonics.md`
    has the figures.

    References
    ----------
    - DLMF 14.30 (definition), https://dlmf.nist.gov/14.30
    - DLMF 14.10 (recurrences), https://dlmf.nist.gov/14.10

    Examples
    --------
    >>> sph_legendre_p(1, 1, 0.0, diff_n=1)
    array([-0.        , -0.34549415])
    """
    return _polar(count("sph_legendre_p", "diff_n", diff_n, 2) + 1, n, m, theta, None)


def sph_legendre_p_all(n: int, m: int, theta: ArrayLike, *, diff_n: int = 0) -> Array:
    """Tabulate the polar factors of the spherical harmonics up to a degree and an order.

    ``sph_legendre_p_all(n, m, theta)[k, i, j] = sph_legendre_p(i, j, theta)[k]``

    Parameters
    ----------
    n : int
        The highest degree.
    m : int
        The highest order.
    theta : array or scalar
        The angle from the north pole, from 0 to π.
    diff_n : int
        0, 1 or 2: how many derivatives to give beside the values.

    Returns
    -------
    array
        Of shape ``(diff_n + 1, n + 1, 2 * m + 1, *theta.shape)``.

    Special values
    --------------
    The axis of orders runs 0, 1, ..., m, -m, ..., -1, so a negative index finds a negative order.
    An entry whose order is larger than its degree is 0.

    Notes
    -----
    One pass of the recurrence along each order gives all its degrees. The whole table is one loop
    or one GPU launch, which writes straight to the result.

    Derivatives
    -----------
    In `theta`, to order 6 beyond those of `diff_n`. They are finite at the poles, where they are
    taken from inside [0, π].

    Accuracy
    --------
    The error is measured in ULP of the amplitude where the function oscillates. `docs/harmonics.md`
    has the figures.

    References
    ----------
    - DLMF 14.30 (definition), https://dlmf.nist.gov/14.30
    - DLMF 14.10 (recurrences), https://dlmf.nist.gov/14.10

    Examples
    --------
    >>> sph_legendre_p_all(1, 1, 1.0)[0, 1]
    array([ 0.26399306, -0.2907233 ,  0.2907233 ])
    """
    name = "sph_legendre_p_all"
    n, m = count(name, "n", n), count(name, "m", m)
    lengths = count(name, "diff_n", diff_n, 2) + 1, n + 1, 2 * m + 1
    view = View(("derivative", "degree", "order"), lengths)
    return view(_polar_all(view.rows, n, m, theta, None))


def sph_harm_y(
    n: ArrayLike,
    m: ArrayLike,
    theta: ArrayLike,
    phi: ArrayLike,
    *,
    diff_n: int = 0,
    out: Array | None = None,
) -> Array:
    """Compute a spherical harmonic.

    ``sph_harm_y(n, m, theta, phi) = c * lpmv(m, n, cos(theta)) * exp(1j * m * phi)``
    ``c = sqrt((2*n + 1) * factorial(n - m) / (4 * pi * factorial(n + m)))``

    The harmonics are orthonormal on the sphere, and have the phase of Condon and Shortley. The
    result is complex, and 0 unless |m| <= n.

    Parameters
    ----------
    n : int or integer array
        The degree.
    m : int or integer array
        The order, of either sign.
    theta : array or scalar
        The angle from the north pole, from 0 to π.
    phi : array or scalar
        The angle around the axis.
    diff_n : int
        0, 1 or 2: how many derivatives to give beside the values.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to, if `diff_n` is 0.

    Returns
    -------
    array or tuple of arrays
        With `diff_n`, the values, then the gradient in (theta, phi) along one more last axis, and
        then the Hessian along two.

    Notes
    -----
    A power of sin(theta) times a polynomial in cos(theta), which recurs in the degree. That is in
    double-words with a separate exponent, so no factorial overflows. Neither cos(theta) nor m phi
    is rounded.

    Derivatives
    -----------
    To order 8 in each angle. They are finite at the poles, where they are taken from
    inside [0, π].

    Accuracy
    --------
    The error is measured in ULP of the amplitude where the function oscillates. `docs/harmonics.md`
    has the figures. A degree above 65,536 gives NaN.

    References
    ----------
    - DLMF 14.30 (definition), https://dlmf.nist.gov/14.30
    - DLMF 14.10 (recurrences), https://dlmf.nist.gov/14.10

    Examples
    --------
    >>> sph_harm_y(1, [0, 1], 1.0, 0.5).round(4)
    array([ 0.264 +0.j    , -0.2551-0.1394j])
    """
    if not (highest := count("sph_harm_y", "diff_n", diff_n, 2)):
        return _harmonic(n, m, theta, phi, out)
    view = View((), (), highest + 1)
    return view(_harmonic_with_slopes(view.rows, n, m, theta, phi, out))


def sph_harm_y_all(n: int, m: int, theta: ArrayLike, phi: ArrayLike, *, diff_n: int = 0) -> Array:
    """Tabulate the spherical harmonics up to a degree and an order.

    ``sph_harm_y_all(n, m, theta, phi)[i, j] = sph_harm_y(i, j, theta, phi)``

    Parameters
    ----------
    n : int
        The highest degree.
    m : int
        The highest order.
    theta : array or scalar
        The angle from the north pole, from 0 to π.
    phi : array or scalar
        The angle around the axis.
    diff_n : int
        0, 1 or 2: how many derivatives to give beside the values.

    Returns
    -------
    array or tuple of arrays
        Of shape ``(n + 1, 2 * m + 1, ...)``. With `diff_n`, the gradient in (theta, phi) follows,
        which has one more last axis, and then the Hessian, which has two.

    Special values
    --------------
    The axis of orders runs 0, 1, ..., m, -m, ..., -1, so a negative index finds a negative order.
    An entry whose order is larger than its degree is 0.

    Notes
    -----
    One pass of the recurrence along each order gives all its degrees. The whole table is one loop
    or one GPU launch, which writes straight to the result.

    Derivatives
    -----------
    In both angles, to order 6 in all beyond those of `diff_n`. They are finite at the poles, where
    they are taken from inside [0, π].

    Accuracy
    --------
    The error is measured in ULP of the amplitude where the function oscillates. `docs/harmonics.md`
    has the figures.

    References
    ----------
    - DLMF 14.30 (definition), https://dlmf.nist.gov/14.30
    - DLMF 14.10 (recurrences), https://dlmf.nist.gov/14.10

    Examples
    --------
    >>> sph_harm_y_all(1, 1, 1.0, 0.5)[1].round(4)
    array([ 0.264 +0.j    , -0.2551-0.1394j,  0.2551-0.1394j])
    """
    name = "sph_harm_y_all"
    n, m = count(name, "n", n), count(name, "m", m)
    view = View(("degree", "order"), (n + 1, 2 * m + 1), count(name, "diff_n", diff_n, 2) + 1)
    return view(_harmonic_all(view.rows, n, m, theta, phi, None))
