"""Lambert's W and Wright's omega."""

from typing import Any

from .._core.typing import Array, ArrayLike
from .._dispatch import elementwise


def _lambertw_curvatures(_: int, z: Any, k: Any) -> tuple[Any, Any]:
    slope, inverse = _lambertw_slope(z, k, None)
    return -slope * (inverse + 1) * slope, -slope * inverse * inverse


def _wrightomega_curvatures(_: int, z: Any) -> tuple[Any, Any]:
    slope, inverse = _wrightomega_slope(z, None)
    curvature = slope * inverse * inverse
    return curvature, -curvature


# These give the slope and 1 / (1 + w), which would cancel beside a branch point if it came from w.
_lambertw_slope = elementwise(
    "lambertw", "z", "k", kernel="lambertw_slope", derivative=_lambertw_curvatures
)
_wrightomega_slope = elementwise(
    "wrightomega", "z", kernel="wrightomega_slope", derivative=_wrightomega_curvatures
)
_lambertw = elementwise(
    "lambertw", "z", "k", derivative=lambda _, z, k: _lambertw_slope(z, k, None)[0]
)
_wrightomega = elementwise(
    "wrightomega", "z", derivative=lambda _, z: _wrightomega_slope(z, None)[0]
)


def lambertw(z: ArrayLike, k: ArrayLike = 0, tol: float = 1e-8, out: Array | None = None) -> Array:
    """Compute a branch of Lambert's W function.

    ``lambertw(z, k) = the w on branch k with w * exp(w) == z``

    Parameters
    ----------
    z : array or scalar
        Real or complex. The result is complex in either case.
    k : int or integer array
        The branch. Branch 0 is real for z >= -1/e, and branch -1 for -1/e <= z < 0.
    tol : float
        Ignored, since every result has full accuracy. It is here because SciPy has it.
    out : array, optional
        A complex NumPy, CuPy or PyTorch array to write the result to.

    Special values
    --------------
    Branch 0 has a cut along the real axis to the left of -1/e, and the others to the left of 0. A
    real `z` is on the upper side, and in a complex one the sign of a zero imaginary part chooses.
    At 0, every branch but 0 gives -inf.

    No float is exactly -1/e. The nearest double is just to its left, and gives -1 + 8.2e-9j.

    Notes
    -----
    A real result starts from a rational function of a logarithm, in the array's own precision. One
    step of Fritsch, Shafer and Crowley's iteration refines it. A complex result starts from one of
    three series, and takes two such steps. Beside the branch point, a series in sqrt(z + 1/e) is
    used alone.

    Derivatives
    -----------
    ``w / (z * (1 + w))``, to any order. Beside the branch point, 1 + w comes from the series, so it
    does not cancel. For a real `z`, `derivative` and `jvp` give the complex slope, and a reverse
    pass gives the real part of the cotangent.

    References
    ----------
    - DLMF 4.13 (definition, branches and series), https://dlmf.nist.gov/4.13
    - Fritsch, Shafer and Crowley (1973), "Solution of the transcendental equation w e^w = x",
      Communications of the ACM 16(2), 123-124.

    Examples
    --------
    >>> lambertw([1.0, -1.0])
    array([ 0.56714329+0.j       , -0.31813151+1.3372357j])
    >>> lambertw(-0.25, [0, -1]).real
    array([-0.35740296, -2.15329236])
    """
    return _lambertw(z, k, out)


def wrightomega(z: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute Wright's omega function.

    ``wrightomega(z) = the w with w + log(w) == z``

    For a real `z` it is ``lambertw(exp(z))``, without the overflow.

    Parameters
    ----------
    z : array or scalar
        Real or complex. A real one gives a real result.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Special values
    --------------
    It jumps across the two rays that run left from -1 + pi i and -1 - pi i. No float is on them:
    the double nearest to pi lies between the rays, and the single nearest to it lies outside.

    Notes
    -----
    It uses the methods of `lambertw`. Above 64, a real result starts from z - log z.

    Derivatives
    -----------
    ``w / (1 + w)``, to any order.

    References
    ----------
    - DLMF 4.13 (definition), https://dlmf.nist.gov/4.13
    - Lawrence, Corless and Jeffrey (2012), "Algorithm 917: Complex double-precision evaluation of
      the Wright omega function", ACM Transactions on Mathematical Software 38(3).

    Examples
    --------
    >>> wrightomega([0.0, 1.0, 1000.0])
    array([5.67143290e-01, 1.00000000e+00, 9.93099169e+02])
    """
    return _wrightomega(z, out)
