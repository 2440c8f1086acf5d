"""Legendre functions of x, one at a time and in tables."""

from ..._core.typing import Array, ArrayLike
from ..._rules import with_partials
from ._tables import View, checked_cut, count, table_function

_lpmv = with_partials("lpmv", "m", "v", "x")
_legendre = table_function("legendre_p", "n", "z")
_legendre_all = table_function("legendre_p_all", "_n", "z")
_associated = table_function("assoc_legendre_p", "_norm", "n", "m", "branch_cut", "z")
_associated_all = table_function("assoc_legendre_p_all", "_norm", "_n", "_m", "branch_cut", "z")


def lpmv(m: ArrayLike, v: ArrayLike, x: ArrayLike, out: Array | None = None) -> Array:
    """Compute the associated Legendre function of a whole order and any real degree.

    ``lpmv(m, v, x) = (-1)**m * (1 - x**2)**(m / 2) * (d/dx)**m eval_legendre(v, x)``

    That is for m >= 0. A negative order is that of DLMF 14.3.1, which is `lpmv` of -m times (-1)^m
    Γ(v + m + 1) / Γ(v - m + 1).

    Parameters
    ----------
    m : array or scalar
        The order, of either sign. One that is not whole gives NaN.
    v : array or scalar
        The degree. v and -1 - v give the same.
    x : array or scalar
        Real. Outside [-1, 1] an odd order has no real value, and gives NaN.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Notes
    -----
    For a whole degree, that of `assoc_legendre_p`. A fractional one is a multiple of `hyp2f1`,
    and if it is high, comes from two lower ones by the recurrence in the degree.

    Derivatives
    -----------
    In `x` to order 8, and with those the first in `v`. At x = ±1 they are finite for an even order
    and a whole degree.

    Accuracy
    --------
    The error is measured in ULP of the amplitude where the function oscillates. `docs/harmonics.md`
    has the figures. A degree above 65,536 gives NaN.

    References
    ----------
    - DLMF 14.3 (definition), https://dlmf.nist.gov/14.3
    - DLMF 14.6 (whole orders), https://dlmf.nist.gov/14.6

    Examples
    --------
    >>> lpmv([0, 1, 2], 2, 0.6)
    array([ 0.04, -1.44,  1.92])
    """
    return _lpmv(m, v, x, out)


def legendre_p(n: ArrayLike, z: ArrayLike, *, diff_n: int = 0) -> Array:
    """Compute a Legendre polynomial and its first derivatives.

    ``legendre_p(n, z, diff_n=2)[k] = (d/dz)**k eval_legendre(n, z)``

    Parameters
    ----------
    n : int or integer array
        The degree.
    z : array or scalar
        Real or complex.
    diff_n : int
        0, 1 or 2: how many derivatives to give beside the values.

    Returns
    -------
    array
        It has a first axis of length ``diff_n + 1``, even if that is 1.

    Special values
    --------------
    The degrees n and -1 - n give the same. A degree above 65,536 gives NaN.

    Notes
    -----
    That of `eval_legendre`.

    Derivatives
    -----------
    In `z`, to order 127.

    Accuracy
    --------
    The error is measured in ULP of the amplitude where the function oscillates. `docs/harmonics.md`
    has the figures.

    References
    ----------
    - DLMF 18.3 (definition), https://dlmf.nist.gov/18.3

    Examples
    --------
    >>> legendre_p(2, 0.5, diff_n=2)
    array([-0.125,  1.5  ,  3.   ])
    """
    return _legendre(count("legendre_p", "diff_n", diff_n, 2) + 1, n, z, None)


def legendre_p_all(n: int, z: ArrayLike, *, diff_n: int = 0) -> Array:
    """Tabulate the Legendre polynomials up to a degree.

    ``legendre_p_all(n, z)[k, j] = legendre_p(j, z)[k]``

    Parameters
    ----------
    n : int
        The highest degree.
    z : array or scalar
        Real or complex.
    diff_n : int
        0, 1 or 2: how many derivatives to give beside the values.

    Returns
    -------
    array
        Of shape ``(diff_n + 1, n + 1, *z.shape)``.

    Special values
    --------------
    At a real infinity each polynomial has its limit.

    Notes
    -----
    One pass of the recurrence along each order gives all its degrees. The whole table is one loop
    or one GPU launch, which writes straight to the result.

    Derivatives
    -----------
    In `z`, to order 6 beyond those of `diff_n`.

    Accuracy
    --------
    The error is measured in ULP of the amplitude where the function oscillates. `docs/harmonics.md`
    has the figures.

    References
    ----------
    - DLMF 14.6 (definition), https://dlmf.nist.gov/14.6
    - DLMF 14.10 (recurrences), https://dlmf.nist.gov/14.10

    Examples
    --------
    >>> legendre_p_all(3, 0.5)
    array([[ 1.    ,  0.5   , -0.125 , -0.4375]])
    """
    name = "legendre_p_all"
    n = count(name, "n", n)
    view = View(("derivative", "degree"), (count(name, "diff_n", diff_n, 2) + 1, n + 1))
    return view(_legendre_all(view.rows, n, z, None))


def assoc_legendre_p(
    n: ArrayLike,
    m: ArrayLike,
    z: ArrayLike,
    *,
    branch_cut: ArrayLike = 2,
    norm: bool = False,
    diff_n: int = 0,
) -> Array:
    """Compute an associated Legendre function and its first derivatives.

    ``assoc_legendre_p(n, m, z)[0] = w**m * (d/dz)**m eval_legendre(n, z)``

    That is for m >= 0. With `branch_cut` 2, w is -sqrt(1 - z²), and with 3 it is sqrt(z - 1) sqrt(z
    + 1). The order -m is the order m times (n - m)! / (n + m)!, and with `branch_cut` 2 also times
    (-1)^m.

    Parameters
    ----------
    n : int or integer array
        The degree.
    m : int or integer array
        The order, of either sign.
    z : array or scalar
        Real or complex.
    branch_cut : int or integer array
        2 for the cut outside [-1, 1], or 3 for that inside.
    norm : bool
        Whether to scale each function so that its square has the integral 1 over [-1, 1].
    diff_n : int
        0, 1 or 2: how many derivatives to give beside the values.

    Returns
    -------
    array
        It has a first axis of length ``diff_n + 1``, even if that is 1.

    Special values
    --------------
    It is 0 unless |m| <= n. On the cut, an odd order gives NaN for a real `z`. For a complex one,
    the sign of the zero chooses the side. A degree above 65,536 gives NaN.

    Notes
    -----
    A power of sqrt(1 - x²) times a polynomial, which recurs in the degree, in double-words with a
    separate exponent.

    Derivatives
    -----------
    In `z`, to order 6 beyond those of `diff_n`. At z = ±1, a derivative of order above m/2 is
    infinite if m is odd. All others are finite.

    Accuracy
    --------
    The error is measured in ULP of the amplitude where the function oscillates. `docs/harmonics.md`
    has the figures.

    References
    ----------
    - DLMF 14.6 (definition), https://dlmf.nist.gov/14.6
    - DLMF 14.10 (recurrences), https://dlmf.nist.gov/14.10

    Examples
    --------
    >>> assoc_legendre_p(2, [1, 2], 0.6, diff_n=1)
    array([[-1.44,  1.92],
           [-1.05, -3.6 ]])
    """
    name = "assoc_legendre_p"
    rows, cut = count(name, "diff_n", diff_n, 2) + 1, checked_cut(name, branch_cut)
    return _associated(rows, int(bool(norm)), n, m, cut, z, None)


def assoc_legendre_p_all(
    n: int, m: int, z: ArrayLike, *, branch_cut: ArrayLike = 2, norm: bool = False, diff_n: int = 0
) -> Array:
    """Tabulate the associated Legendre functions up to a degree and an order.

    ``assoc_legendre_p_all(n, m, z)[k, i, j] = assoc_legendre_p(i, j, z)[k]``

    Parameters
    ----------
    n : int
        The highest degree.
    m : int
        The highest order.
    z : array or scalar
        Real or complex.
    branch_cut : int or integer array
        2 for the cut outside [-1, 1], or 3 for that inside.
    norm : bool
        Whether to scale each function so that its square has the integral 1 over [-1, 1].
    diff_n : int
        0, 1 or 2: how many derivatives to give beside the values.

    Returns
    -------
    array
        Of shape ``(diff_n + 1, n + 1, 2 * m + 1, ...)``.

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
    In `z`, to order 6 beyond those of `diff_n`.

    Accuracy
    --------
    The error is measured in ULP of the amplitude where the function oscillates. `docs/harmonics.md`
    has the figures.

    References
    ----------
    - DLMF 14.6 (definition), https://dlmf.nist.gov/14.6
    - DLMF 14.10 (recurrences), https://dlmf.nist.gov/14.10

    Examples
    --------
    >>> assoc_legendre_p_all(1, 1, 0.6)[0]
    array([[ 1. ,  0. ,  0. ],
           [ 0.6, -0.8,  0.4]])
    """
    name = "assoc_legendre_p_all"
    n, m, cut = count(name, "n", n), count(name, "m", m), checked_cut(name, branch_cut)
    lengths = count(name, "diff_n", diff_n, 2) + 1, n + 1, 2 * m + 1
    view = View(("derivative", "degree", "order"), lengths)
    return view(_associated_all(view.rows, int(bool(norm)), n, m, cut, z, None))
