"""Chebyshev's polynomials."""

from ..._core.typing import Array, ArrayLike
from ._kinds import CHEBYSHEV_T, CHEBYSHEV_U, CHEBYSHEV_V, CHEBYSHEV_W, HALVED, SHIFTED, Polynomial

_chebyt = Polynomial("eval_chebyt", CHEBYSHEV_T)
_chebyu = Polynomial("eval_chebyu", CHEBYSHEV_U)
_chebyv = Polynomial("eval_chebyv", CHEBYSHEV_V)
_chebyw = Polynomial("eval_chebyw", CHEBYSHEV_W)
_chebyc = Polynomial("eval_chebyc", CHEBYSHEV_T + HALVED)
_chebys = Polynomial("eval_chebys", CHEBYSHEV_U + HALVED)
_sh_chebyt = Polynomial("eval_sh_chebyt", CHEBYSHEV_T + SHIFTED)
_sh_chebyu = Polynomial("eval_sh_chebyu", CHEBYSHEV_U + SHIFTED)
_sh_chebyv = Polynomial("eval_sh_chebyv", CHEBYSHEV_V + SHIFTED)
_sh_chebyw = Polynomial("eval_sh_chebyw", CHEBYSHEV_W + SHIFTED)


def eval_chebyt(n: ArrayLike, x: ArrayLike, out: Array | None = None) -> Array:
    """Compute the Chebyshev polynomial of the first kind.

    ``eval_chebyt(n, cos(t)) = cos(n * t)``

    Parameters
    ----------
    n : array or scalar
        The degree, which may be any real number. The formula holds for a negative one too.
    x : array or scalar
        Real or complex.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Notes
    -----
    A whole degree takes the three-term recurrence, with its rounding errors carried along. A
    fractional one is a multiple of `hyp2f1`.

    Derivatives
    -----------
    In `x` to order 127, and with those the first in `n`.

    Accuracy
    --------
    Between its first and last zeros, the error is measured in ULP of the amplitude of the
    oscillation. A degree above 65,536 gives NaN. See `docs/polynomials.md`.

    References
    ----------
    - DLMF 18.3 (definition), https://dlmf.nist.gov/18.3
    - DLMF 18.9 (recurrences and derivatives), https://dlmf.nist.gov/18.9

    Examples
    --------
    >>> eval_chebyt([1, 2, 3], 0.25)
    array([ 0.25  , -0.875 , -0.6875])
    """
    return _chebyt(out, n, x)


def eval_chebyu(n: ArrayLike, x: ArrayLike, out: Array | None = None) -> Array:
    """Compute the Chebyshev polynomial of the second kind.

    ``eval_chebyu(n, cos(t)) = sin((n + 1) * t) / sin(t)``

    The parameters are those of `eval_chebyt`.

    Notes
    -----
    A whole degree takes the three-term recurrence, with its rounding errors carried along. A
    fractional one is a multiple of `hyp2f1`.

    Derivatives
    -----------
    In `x` to order 127, and with those the first in `n`.

    Accuracy
    --------
    Between its first and last zeros, the error is measured in ULP of the amplitude of the
    oscillation. A degree above 65,536 gives NaN. See `docs/polynomials.md`.

    References
    ----------
    - DLMF 18.3 (definition), https://dlmf.nist.gov/18.3
    - DLMF 18.9 (recurrences and derivatives), https://dlmf.nist.gov/18.9

    Examples
    --------
    >>> eval_chebyu([1, 2, 3], 0.25)
    array([ 0.5  , -0.75 , -0.875])
    """
    return _chebyu(out, n, x)


def eval_chebyv(n: ArrayLike, x: ArrayLike, out: Array | None = None) -> Array:
    """Compute the Chebyshev polynomial of the third kind.

    ``eval_chebyv(n, cos(t)) = cos((n + 1/2) * t) / cos(t / 2)``

    The parameters are those of `eval_chebyt`. It is PyTorch's ``chebyshev_polynomial_v``.

    Notes
    -----
    A whole degree takes the three-term recurrence, with its rounding errors carried along. A
    fractional one is a multiple of `hyp2f1`.

    Derivatives
    -----------
    In `x` to order 127, and with those the first in `n`.

    Accuracy
    --------
    Between its first and last zeros, the error is measured in ULP of the amplitude of the
    oscillation. A degree above 65,536 gives NaN. See `docs/polynomials.md`.

    References
    ----------
    - DLMF 18.3 (definition), https://dlmf.nist.gov/18.3
    - DLMF 18.9 (recurrences and derivatives), https://dlmf.nist.gov/18.9

    Examples
    --------
    >>> eval_chebyv([1, 2, 3], 0.25)
    array([-0.5  , -1.25 , -0.125])
    """
    return _chebyv(out, n, x)


def eval_chebyw(n: ArrayLike, x: ArrayLike, out: Array | None = None) -> Array:
    """Compute the Chebyshev polynomial of the fourth kind.

    ``eval_chebyw(n, cos(t)) = sin((n + 1/2) * t) / sin(t / 2)``

    The parameters are those of `eval_chebyt`. It is PyTorch's ``chebyshev_polynomial_w``.

    Notes
    -----
    A whole degree takes the three-term recurrence, with its rounding errors carried along. A
    fractional one is a multiple of `hyp2f1`.

    Derivatives
    -----------
    In `x` to order 127, and with those the first in `n`.

    Accuracy
    --------
    Between its first and last zeros, the error is measured in ULP of the amplitude of the
    oscillation. A degree above 65,536 gives NaN. See `docs/polynomials.md`.

    References
    ----------
    - DLMF 18.3 (definition), https://dlmf.nist.gov/18.3
    - DLMF 18.9 (recurrences and derivatives), https://dlmf.nist.gov/18.9

    Examples
    --------
    >>> eval_chebyw([1, 2, 3], 0.25)
    array([ 1.5  , -0.25 , -1.625])
    """
    return _chebyw(out, n, x)


def eval_chebyc(n: ArrayLike, x: ArrayLike, out: Array | None = None) -> Array:
    """Compute the Chebyshev polynomial of the first kind on [-2, 2].

    ``eval_chebyc(n, x) = 2 * eval_chebyt(n, x / 2)``

    The parameters are those of `eval_chebyt`.

    Notes
    -----
    A whole degree takes the three-term recurrence, with its rounding errors carried along. A
    fractional one is a multiple of `hyp2f1`.

    Derivatives
    -----------
    In `x` to order 127, and with those the first in `n`.

    Accuracy
    --------
    Between its first and last zeros, the error is measured in ULP of the amplitude of the
    oscillation. A degree above 65,536 gives NaN. See `docs/polynomials.md`.

    References
    ----------
    - DLMF 18.1 (definition), https://dlmf.nist.gov/18.1
    - DLMF 18.9 (recurrences and derivatives), https://dlmf.nist.gov/18.9

    Examples
    --------
    >>> eval_chebyc([1, 2, 3], 0.5)
    array([ 0.5  , -1.75 , -1.375])
    """
    return _chebyc(out, n, x)


def eval_chebys(n: ArrayLike, x: ArrayLike, out: Array | None = None) -> Array:
    """Compute the Chebyshev polynomial of the second kind on [-2, 2].

    ``eval_chebys(n, x) = eval_chebyu(n, x / 2)``

    The parameters are those of `eval_chebyt`.

    Notes
    -----
    A whole degree takes the three-term recurrence, with its rounding errors carried along. A
    fractional one is a multiple of `hyp2f1`.

    Derivatives
    -----------
    In `x` to order 127, and with those the first in `n`.

    Accuracy
    --------
    Between its first and last zeros, the error is measured in ULP of the amplitude of the
    oscillation. A degree above 65,536 gives NaN. See `docs/polynomials.md`.

    References
    ----------
    - DLMF 18.1 (definition), https://dlmf.nist.gov/18.1
    - DLMF 18.9 (recurrences and derivatives), https://dlmf.nist.gov/18.9

    Examples
    --------
    >>> eval_chebys([1, 2, 3], 0.5)
    array([ 0.5  , -0.75 , -0.875])
    """
    return _chebys(out, n, x)


def eval_sh_chebyt(n: ArrayLike, x: ArrayLike, out: Array | None = None) -> Array:
    """Compute the Chebyshev polynomial of the first kind, shifted to [0, 1].

    ``eval_sh_chebyt(n, x) = eval_chebyt(n, 2 * x - 1)``

    The parameters are those of `eval_chebyt`. 2x - 1 is not rounded.

    Notes
    -----
    A whole degree takes the three-term recurrence, with its rounding errors carried along. A
    fractional one is a multiple of `hyp2f1`.

    Derivatives
    -----------
    In `x` to order 127, and with those the first in `n`.

    Accuracy
    --------
    Between its first and last zeros, the error is measured in ULP of the amplitude of the
    oscillation. A degree above 65,536 gives NaN. See `docs/polynomials.md`.

    References
    ----------
    - DLMF 18.3 (definition), https://dlmf.nist.gov/18.3
    - DLMF 18.9 (recurrences and derivatives), https://dlmf.nist.gov/18.9

    Examples
    --------
    >>> eval_sh_chebyt([1, 2, 3], 0.625)
    array([ 0.25  , -0.875 , -0.6875])
    """
    return _sh_chebyt(out, n, x)


def eval_sh_chebyu(n: ArrayLike, x: ArrayLike, out: Array | None = None) -> Array:
    """Compute the Chebyshev polynomial of the second kind, shifted to [0, 1].

    ``eval_sh_chebyu(n, x) = eval_chebyu(n, 2 * x - 1)``

    The parameters are those of `eval_chebyt`. 2x - 1 is not rounded.

    Notes
    -----
    A whole degree takes the three-term recurrence, with its rounding errors carried along. A
    fractional one is a multiple of `hyp2f1`.

    Derivatives
    -----------
    In `x` to order 127, and with those the first in `n`.

    Accuracy
    --------
    Between its first and last zeros, the error is measured in ULP of the amplitude of the
    oscillation. A degree above 65,536 gives NaN. See `docs/polynomials.md`.

    References
    ----------
    - DLMF 18.3 (definition), https://dlmf.nist.gov/18.3
    - DLMF 18.9 (recurrences and derivatives), https://dlmf.nist.gov/18.9

    Examples
    --------
    >>> eval_sh_chebyu([1, 2, 3], 0.625)
    array([ 0.5  , -0.75 , -0.875])
    """
    return _sh_chebyu(out, n, x)


def eval_sh_chebyv(n: ArrayLike, x: ArrayLike, out: Array | None = None) -> Array:
    """Compute the Chebyshev polynomial of the third kind, shifted to [0, 1].

    ``eval_sh_chebyv(n, x) = eval_chebyv(n, 2 * x - 1)``

    The parameters are those of `eval_chebyt`. 2x - 1 is not rounded. It is PyTorch's
    ``shifted_chebyshev_polynomial_v``.

    Notes
    -----
    A whole degree takes the three-term recurrence, with its rounding errors carried along. A
    fractional one is a multiple of `hyp2f1`.

    Derivatives
    -----------
    In `x` to order 127, and with those the first in `n`.

    Accuracy
    --------
    Between its first and last zeros, the error is measured in ULP of the amplitude of the
    oscillation. A degree above 65,536 gives NaN. See `docs/polynomials.md`.

    References
    ----------
    - DLMF 18.3 (definition), https://dlmf.nist.gov/18.3
    - DLMF 18.9 (recurrences and derivatives), https://dlmf.nist.gov/18.9

    Examples
    --------
    >>> eval_sh_chebyv([1, 2, 3], 0.625)
    array([-0.5  , -1.25 , -0.125])
    """
    return _sh_chebyv(out, n, x)


def eval_sh_chebyw(n: ArrayLike, x: ArrayLike, out: Array | None = None) -> Array:
    """Compute the Chebyshev polynomial of the fourth kind, shifted to [0, 1].

    ``eval_sh_chebyw(n, x) = eval_chebyw(n, 2 * x - 1)``

    The parameters are those of `eval_chebyt`. 2x - 1 is not rounded. It is PyTorch's
    ``shifted_chebyshev_polynomial_w``.

    Notes
    -----
    A whole degree takes the three-term recurrence, with its rounding errors carried along. A
    fractional one is a multiple of `hyp2f1`.

    Derivatives
    -----------
    In `x` to order 127, and with those the first in `n`.

    Accuracy
    --------
    Between its first and last zeros, the error is measured in ULP of the amplitude of the
    oscillation. A degree above 65,536 gives NaN. See `docs/polynomials.md`.

    References
    ----------
    - DLMF 18.3 (definition), https://dlmf.nist.gov/18.3
    - DLMF 18.9 (recurrences and derivatives), https://dlmf.nist.gov/18.9

    Examples
    --------
    >>> eval_sh_chebyw([1, 2, 3], 0.625)
    array([ 1.5  , -0.25 , -1.625])
    """
    return _sh_chebyw(out, n, x)
