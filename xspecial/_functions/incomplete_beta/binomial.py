"""The binomial and the negative binomial distribution, and their inverses."""

from ..._core.typing import Array, ArrayLike
from ..._dispatch import elementwise
from ..._rules import NegatedPartials, Partials, quantile_function, with_partials

_bdtr_rule = Partials("bdtr", "k", "n", "p")
_bdtr = elementwise("bdtr", "k", "n", "p", derivative=_bdtr_rule)
_bdtrc = elementwise("bdtrc", "k", "n", "p", derivative=NegatedPartials(_bdtr_rule))
_bdtri = quantile_function("bdtri", "k", "n", "y", of=_bdtr)
_bdtrik = with_partials("bdtrik", "y", "n", "p")
_bdtrin = with_partials("bdtrin", "k", "y", "p")
_nbdtr_rule = Partials("nbdtr", "k", "n", "p")
_nbdtr = elementwise("nbdtr", "k", "n", "p", derivative=_nbdtr_rule)
_nbdtrc = elementwise("nbdtrc", "k", "n", "p", derivative=NegatedPartials(_nbdtr_rule))
_nbdtri = quantile_function("nbdtri", "k", "n", "y", of=_nbdtr)
_nbdtrik = with_partials("nbdtrik", "y", "n", "p")
_nbdtrin = with_partials("nbdtrin", "k", "y", "p")


def bdtr(k: ArrayLike, n: ArrayLike, p: ArrayLike, out: Array | None = None) -> Array:
    """Compute the binomial CDF: the chance of at most `k` successes in `n` trials.

    ``bdtr(k, n, p) = betaincc(k + 1, n - k, p)``

    `k` is rounded down and `n` toward zero. It is NaN unless ``0 <= k <= n``, `n` is finite and ``0
    <= p <= 1``.

    Notes
    -----
    It is `betaincc`, so 1 - p is never rounded. Counts above 2^53 are not rounded either, but take
    longer. See `docs/incomplete_beta.md`.

    Derivatives
    -----------
    Any order in p. The function is constant between whole counts, so those in k and n are 0.

    References
    ----------
    - DLMF 8.17 (the incomplete beta function), https://dlmf.nist.gov/8.17

    Examples
    --------
    >>> f"{bdtr(3, 10, 0.5):.12g}"
    '0.171875'
    """
    return _bdtr(k, n, p, out)


def bdtrc(k: ArrayLike, n: ArrayLike, p: ArrayLike, out: Array | None = None) -> Array:
    """Compute the chance of more than `k` successes in `n` trials.

    ``bdtrc(k, n, p) = 1 - bdtr(k, n, p)``

    The counts are rounded as in `bdtr`, but a negative `k` gives 1.

    Notes
    -----
    It is ``betainc(k + 1, n - k, p)``, which is accurate where it is small. Counts above 2^53 are
    not rounded either, but take longer. See `docs/incomplete_beta.md`.

    Derivatives
    -----------
    Any order in p. The function is constant between whole counts, so those in k and n are 0.

    References
    ----------
    - DLMF 8.17 (the incomplete beta function), https://dlmf.nist.gov/8.17

    Examples
    --------
    >>> f"{bdtrc(999, 1000, 0.5):.12g}"
    '9.33263618503e-302'
    """
    return _bdtrc(k, n, p, out)


def bdtri(k: ArrayLike, n: ArrayLike, y: ArrayLike, out: Array | None = None) -> Array:
    """Compute the inverse of `bdtr` in the chance of success.

    ``bdtri(k, n, y) = the p with bdtr(k, n, p) == y``

    The counts are rounded as in `bdtr`. It is NaN unless ``0 <= k < n`` and ``0 <= y <= 1``.

    Notes
    -----
    It is ``betainccinv(k + 1, n - k, y)``. See `docs/incomplete_beta.md`.

    Derivatives
    -----------
    Any order in y. Those in the counts are 0.

    References
    ----------
    - DLMF 8.17 (the incomplete beta function), https://dlmf.nist.gov/8.17

    Examples
    --------
    >>> f"{bdtri(3, 10, 0.025):.12g}"
    '0.65245285006'
    """
    return _bdtri(k, n, y, out)


def bdtrik(y: ArrayLike, n: ArrayLike, p: ArrayLike, out: Array | None = None) -> Array:
    """Compute the inverse of the binomial CDF in the number of successes.

    ``bdtrik(y, n, p) = the k with betaincc(k + 1, n - k, p) == y``

    Neither count is rounded, so the result is seldom whole. It is between 0 and `n`, and is 0
    wherever the root is negative. It is NaN unless `n` is positive and finite, and `y` and `p` are
    in [0, 1].

    Special values
    --------------
    At p = 0 it is 0, and at p = 1 it is n. Otherwise y = 0 gives 0 and y = 1 gives n.

    Notes
    -----
    The secant method solves for the logarithm of the unknown, so that the normal deviate of the
    smaller tail is right. See `docs/incomplete_beta.md`.

    Derivatives
    -----------
    The first in each argument, by implicit differentiation. They are NaN where the level is 0 or 1.

    Accuracy
    --------
    The error is in ULP of the result or of 1, whichever is larger.

    References
    ----------
    - DLMF 8.17 (the incomplete beta function), https://dlmf.nist.gov/8.17

    Examples
    --------
    >>> f"{bdtrik(0.5, 10, 0.25):.12g}"
    '1.91109729123'
    """
    return _bdtrik(y, n, p, out)


def bdtrin(k: ArrayLike, y: ArrayLike, p: ArrayLike, out: Array | None = None) -> Array:
    """Compute the inverse of the binomial CDF in the number of trials.

    ``bdtrin(k, y, p) = the n with betaincc(k + 1, n - k, p) == y``

    Neither count is rounded. It is NaN unless `k` is finite, ``k >= 0``, and `y` and `p` are in [0,
    1].

    Special values
    --------------
    At p = 0 it is inf, and at p = 1 it is k. Otherwise y = 0 gives inf and y = 1 gives k.

    Notes
    -----
    The secant method solves for the logarithm of the unknown, so that the normal deviate of the
    smaller tail is right. See `docs/incomplete_beta.md`.

    Derivatives
    -----------
    The first in each argument, by implicit differentiation. They are NaN where the level is 0 or 1.

    References
    ----------
    - DLMF 8.17 (the incomplete beta function), https://dlmf.nist.gov/8.17

    Examples
    --------
    >>> f"{bdtrin(3, 0.05, 0.5):.12g}"
    '12.8276950917'
    """
    return _bdtrin(k, y, p, out)


def nbdtr(k: ArrayLike, n: ArrayLike, p: ArrayLike, out: Array | None = None) -> Array:
    """Compute the negative binomial CDF, of at most `k` failures before success `n`.

    ``nbdtr(k, n, p) = betainc(n, k + 1, p)``

    Both counts are rounded toward zero; for a fractional `n`, call `betainc`. It is NaN unless they
    are finite, ``k >= 0``, ``n >= 1`` and ``0 <= p <= 1``.

    Notes
    -----
    It is `betainc`. Counts above 2^53 are not rounded either, but take longer. See
    `docs/incomplete_beta.md`.

    Derivatives
    -----------
    Any order in p. The function is constant between whole counts, so those in k and n are 0.

    References
    ----------
    - DLMF 8.17 (the incomplete beta function), https://dlmf.nist.gov/8.17

    Examples
    --------
    >>> f"{nbdtr(5, 3, 0.5):.12g}"
    '0.85546875'
    """
    return _nbdtr(k, n, p, out)


def nbdtrc(k: ArrayLike, n: ArrayLike, p: ArrayLike, out: Array | None = None) -> Array:
    """Compute the chance of more than `k` failures before success number `n`.

    ``nbdtrc(k, n, p) = 1 - nbdtr(k, n, p)``

    The counts and the domain are those of `nbdtr`.

    Notes
    -----
    It is ``betaincc(n, k + 1, p)``, which is accurate where it is small. Counts above 2^53 are not
    rounded either, but take longer. See `docs/incomplete_beta.md`.

    Derivatives
    -----------
    Any order in p. The function is constant between whole counts, so those in k and n are 0.

    References
    ----------
    - DLMF 8.17 (the incomplete beta function), https://dlmf.nist.gov/8.17

    Examples
    --------
    >>> f"{nbdtrc(900, 3, 0.5):.12g}"
    '6.03588788937e-267'
    """
    return _nbdtrc(k, n, p, out)


def nbdtri(k: ArrayLike, n: ArrayLike, y: ArrayLike, out: Array | None = None) -> Array:
    """Compute the inverse of `nbdtr` in the chance of success.

    ``nbdtri(k, n, y) = the p with nbdtr(k, n, p) == y``

    The counts and the domain are those of `nbdtr`.

    Notes
    -----
    It is ``betaincinv(n, k + 1, y)``. See `docs/incomplete_beta.md`.

    Derivatives
    -----------
    Any order in y. Those in the counts are 0.

    References
    ----------
    - DLMF 8.17 (the incomplete beta function), https://dlmf.nist.gov/8.17

    Examples
    --------
    >>> f"{nbdtri(5, 3, 0.5):.12g}"
    '0.320518967297'
    """
    return _nbdtri(k, n, y, out)


def nbdtrik(y: ArrayLike, n: ArrayLike, p: ArrayLike, out: Array | None = None) -> Array:
    """Compute the inverse of the negative binomial CDF in the number of failures.

    ``nbdtrik(y, n, p) = the k with betainc(n, k + 1, p) == y``

    Neither count is rounded. The result is 0 wherever the root is negative. It is NaN unless `n` is
    positive and finite, and `y` and `p` are in [0, 1].

    Special values
    --------------
    At p = 0 it is inf, and at p = 1 it is 0. Otherwise y = 0 gives 0 and y = 1 gives inf.

    Notes
    -----
    The secant method solves for the logarithm of the unknown, so that the normal deviate of the
    smaller tail is right. See `docs/incomplete_beta.md`.

    Derivatives
    -----------
    The first in each argument, by implicit differentiation. They are NaN where the level is 0 or 1.

    Accuracy
    --------
    The error is in ULP of the result or of 1, whichever is larger.

    References
    ----------
    - DLMF 8.17 (the incomplete beta function), https://dlmf.nist.gov/8.17

    Examples
    --------
    >>> f"{nbdtrik(0.9, 3, 0.5):.12g}"
    '5.77885021547'
    """
    return _nbdtrik(y, n, p, out)


def nbdtrin(k: ArrayLike, y: ArrayLike, p: ArrayLike, out: Array | None = None) -> Array:
    """Compute the inverse of the negative binomial CDF in the number of successes.

    ``nbdtrin(k, y, p) = the n with betainc(n, k + 1, p) == y``

    Neither count is rounded. It is NaN unless `k` is finite, ``k >= 0``, and `y` and `p` are in [0,
    1].

    Special values
    --------------
    At p = 0 it is 0, and at p = 1 it is inf. Otherwise y = 0 gives inf and y = 1 gives 0.

    Notes
    -----
    The secant method solves for the logarithm of the unknown, so that the normal deviate of the
    smaller tail is right. See `docs/incomplete_beta.md`.

    Derivatives
    -----------
    The first in each argument, by implicit differentiation. They are NaN where the level is 0 or 1.

    References
    ----------
    - DLMF 8.17 (the incomplete beta function), https://dlmf.nist.gov/8.17

    Examples
    --------
    >>> f"{nbdtrin(5, 0.9, 0.5):.12g}"
    '2.50736082391'
    """
    return _nbdtrin(k, y, p, out)
