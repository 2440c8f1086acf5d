"""Powers."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .._core.typing import Array, ArrayLike
from .._dispatch import elementwise
from .._rules import Partials, with_partials


def _refuse_negative_exponent(operands: Sequence[Any], dtype: str) -> Sequence[Any]:
    exponent = operands[1]
    if isinstance(exponent, int | np.integer) and exponent < 0:
        raise ValueError(
            f"pow: `x2` is {exponent}, and an {dtype} has no negative powers; "
            "make either operand a float"
        )
    return operands


_pow_rule = Partials("pow", "x1", "x2")
_pow = elementwise("pow", "x1", "x2", screen=_refuse_negative_exponent, derivative=_pow_rule)
_powm1 = elementwise("powm1", "x", "y", derivative=_pow_rule)
_boxcox = with_partials("boxcox", "x", "lmbda")
_boxcox1p = with_partials("boxcox1p", "x", "lmbda")
_inverse_rule = Partials("inv_boxcox", "y", "lmbda")
_inv_boxcox = elementwise("inv_boxcox", "y", "lmbda", derivative=_inverse_rule)
_inv_boxcox1p = elementwise("inv_boxcox1p", "y", "lmbda", derivative=_inverse_rule)


def pow(x1: ArrayLike, x2: ArrayLike, /, out: Array | None = None) -> Array:
    """Raise `x1` to the power `x2`.

    ``pow(x1, x2) = x1**x2 = exp(x2 * log(x1))``

    The operands are promoted first, so ``pow([1, 2, 3], 1.2)`` is float64, and a real base with a
    complex exponent is complex. Two bools give int8. Below, the power is x^y, or z^w if complex.

    Parameters
    ----------
    x1, x2 : array or scalar
        Integer, real or complex.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Returns
    -------
    array
        Of the promoted dtype. An integer power wraps, and is truncated toward zero where an element
        of `x2` is negative. A negative real base with a fractional exponent gives NaN. A complex
        power is the principal value, and on the branch cut the sign of the zero imaginary part
        chooses the side.

    Raises
    ------
    ValueError
        If both are integers and `x2` is a negative scalar.
    OverflowError
        If a Python integer does not fit the promoted dtype.

    Special values
    --------------
    Real powers have every special case of the array API standard and of C99, with scalar exponents
    too. For integer arrays, 0 to a negative power is 0.

    For complex operands, z^0 is 1 for every z, and 0^w is 0 if Re w > 0. Other zeros and infinities
    follow exp(w log z), with 0 times infinity taken as 0, so the square of inf + 0i is inf + 0i.
    Conjugate operands give conjugate results; the sign of a zero part is otherwise unspecified.

    Notes
    -----
    A real power is 2^(y log2 |x|), from two tables of 16 entries (Tang, 1991), with the logarithm's
    leading terms in double-word arithmetic.

    While |w| is below about 40, a complex power also takes the angle of z, and the sine and cosine
    of the result's phase, from such tables. The errors of the logarithm and the angle are
    multiplied by |w|, so for a larger w they are computed in extended precision. Beyond |w log z|
    of about 2^14 (2^24 in single precision) they take scalar code in 192-bit arithmetic, at
    microseconds an element. Small integer exponents use repeated multiplication.

    Derivatives
    -----------
    y x^(y-1) in x, and x^y log x in y, which is NaN for a real x < 0. The order in one operand can
    be anything, provided that the order in the other is at most 4. Each has a dedicated kernel,
    since rounding y - 1 to call `pow` again can cost over a hundred ULP.

    At x = 0 each is its limit as x falls to 0. So the one in x is 0 for y = 0 and y > 1, and 1 for
    y = 1; the one in y is 0 for y > 0; and no order picks up a NaN from a term whose coefficient is
    zero. Where that limit is infinite, a complex derivative is NaN.

    The mixed derivatives have zeros of their own, such as that of 1 + y log x. Near one, the error
    is below 2^-60 of the largest term in double precision, rather than relative.

    Accuracy
    --------
    A representable real power is exact, and ``pow(x, 2)`` is ``x * x``. So is a representable
    complex power with an integer exponent, and nothing overflows on the way to a representable
    result. The complex bound holds while |w| < 2^120 or |w log z| < 2^50; past both, the phase
    loses its digits.

    References
    ----------
    - DLMF 4.2 (powers), https://dlmf.nist.gov/4.2
    - Python array API standard, ``pow``, https://data-apis.org/array-api/latest/
    - Tang (1991), "Table-lookup algorithms for elementary functions and their error analysis", 10th
      IEEE Symposium on Computer Arithmetic, 232-236.

    Examples
    --------
    >>> pow([1, 4, 9], 0.5)
    array([1., 2., 3.])
    >>> complex(pow(2 + 3j, 5))
    (122-597j)
    """
    return _pow(x1, x2, out)


def powm1(x: ArrayLike, y: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute a power less 1, accurately where the power is near 1.

    ``powm1(x, y) = x**y - 1``

    Parameters
    ----------
    x, y : array or scalar
        Real. A negative `x` gives NaN unless `y` is a whole number.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Special values
    --------------
    It is 0 if x = 1 or y = 0, even if the other operand is NaN.

    Notes
    -----
    It is `expm1` of y log |x|, a product that is kept in two words.

    Derivatives
    -----------
    Those of `pow`.

    References
    ----------
    - DLMF 4.2 (powers), https://dlmf.nist.gov/4.2

    Examples
    --------
    >>> print(f"{powm1(2, 1e-20):.6e}")
    6.931472e-21
    """
    return _powm1(x, y, out)


def boxcox(x: ArrayLike, lmbda: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the Box-Cox transform.

    ``boxcox(x, lmbda) = (x**lmbda - 1) / lmbda``
    ``boxcox(x, 0) = log(x)``

    Parameters
    ----------
    x : array or scalar
        Real. A negative one gives NaN.
    lmbda : array or scalar
        The real exponent.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Notes
    -----
    The numerator is that of `powm1`, so nothing cancels beside x = 1 or lmbda = 0. The power may
    overflow without making the result do so.

    Derivatives
    -----------
    ``x**(lmbda - 1)`` in `x`, to any order. In `lmbda` they go to order 4, and are powers of log x
    times the derivatives of `exprel` at lmbda log x. So they are accurate at lmbda = 0 too.

    References
    ----------
    - Box and Cox (1964), "An analysis of transformations", Journal of the Royal Statistical Society
      B 26, 211-252.

    Examples
    --------
    >>> boxcox(4, [0, 0.5, -1]).round(8).tolist()
    [1.38629436, 2.0, 0.75]
    """
    return _boxcox(x, lmbda, out)


def boxcox1p(x: ArrayLike, lmbda: ArrayLike, /, out: Array | None = None) -> Array:
    """Compute the Box-Cox transform of 1 + `x`, accurately for a small `x`.

    ``boxcox1p(x, lmbda) = ((1 + x)**lmbda - 1) / lmbda``
    ``boxcox1p(x, 0) = log1p(x)``

    Parameters
    ----------
    x : array or scalar
        Real. Below -1 the result is NaN.
    lmbda : array or scalar
        The real exponent.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Notes
    -----
    The method is that of `boxcox`, with 1 + x kept in two words.

    Derivatives
    -----------
    Those of `boxcox` at 1 + x: to any order in `x`, and to order 4 in `lmbda`.

    References
    ----------
    - Box and Cox (1964), "An analysis of transformations", Journal of the Royal Statistical Society
      B 26, 211-252.

    Examples
    --------
    >>> print(f"{boxcox1p(1e-20, 2):.6e}")
    1.000000e-20
    """
    return _boxcox1p(x, lmbda, out)


def inv_boxcox(y: ArrayLike, lmbda: ArrayLike, /, out: Array | None = None) -> Array:
    """Invert the Box-Cox transform.

    ``inv_boxcox(y, lmbda) = (1 + lmbda * y)**(1 / lmbda)``
    ``inv_boxcox(y, 0) = exp(y)``

    Parameters
    ----------
    y, lmbda : array or scalar
        Real. The result is NaN where 1 + lmbda y is negative.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Special values
    --------------
    If lmbda y is below -1 by so little that it rounds to -1, the result is that at the end of the
    domain, 0 or inf, and not NaN. The rounded -1 / lmbda that `boxcox` gives at an end can be such
    a y.

    Notes
    -----
    It is exp(log1p(lmbda y) / lmbda), with the product and the exponent kept in two words.

    Derivatives
    -----------
    To any order in `y`, and to order 2 in `lmbda`. They are accurate at lmbda = 0 too.

    References
    ----------
    - Box and Cox (1964), "An analysis of transformations", Journal of the Royal Statistical Society
      B 26, 211-252.

    Examples
    --------
    >>> inv_boxcox([2, 0.75], [0.5, -1]).round(8).tolist()
    [4.0, 4.0]
    """
    return _inv_boxcox(y, lmbda, out)


def inv_boxcox1p(y: ArrayLike, lmbda: ArrayLike, /, out: Array | None = None) -> Array:
    """Invert `boxcox1p`, accurately where the result is small.

    ``inv_boxcox1p(y, lmbda) = (1 + lmbda * y)**(1 / lmbda) - 1``
    ``inv_boxcox1p(y, 0) = expm1(y)``

    Parameters
    ----------
    y, lmbda : array or scalar
        Real. The result is NaN where 1 + lmbda y is negative.
    out : array, optional
        A NumPy, CuPy or PyTorch array to write the result to.

    Notes
    -----
    The method is that of `inv_boxcox`, with `expm1` in place of the exponential.

    Derivatives
    -----------
    Those of `inv_boxcox`.

    References
    ----------
    - Box and Cox (1964), "An analysis of transformations", Journal of the Royal Statistical Society
      B 26, 211-252.

    Examples
    --------
    >>> print(f"{inv_boxcox1p(1e-20, 2):.6e}")
    1.000000e-20
    """
    return _inv_boxcox1p(y, lmbda, out)
