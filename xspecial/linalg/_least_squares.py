"""Least squares. With r = b - A x, the rules are those of x = A^+ b at constant rank."""

from typing import Any, NamedTuple

from .._autodiff.linear import constant, namespace_for, real
from .._autodiff.sums import total
from .._core.typing import Array, ArrayLike
from . import _routines as routines
from ._checks import Prepared, number, system
from ._factorisations import svd
from ._matrices import add, adjoint, as_columns, conj, from_columns, identity, product
from ._norms import matrix_norm
from ._operation import operation


class LstsqResult(NamedTuple):
    x: Array
    residues: Array
    rank: Array
    s: Array


def _prepare(a: Any, b: Any, *, cond: Any) -> Prepared:
    a, b = system("lstsq", square=False, a=a, b=b)
    if cond is not None and not 0 <= (cond := number("lstsq", "cond", cond)) < 1:
        raise ValueError(f"lstsq: `cond` must be at least 0 and less than 1, not {cond}")
    return (a, b), {"cond": cond}


def _forward(a: Any, b: Any, *, cond: float | None) -> LstsqResult:
    xp, is_vector = namespace_for([a]), b.ndim == 1
    cond = xp.finfo(a.dtype).eps * max(a.shape[-2:]) if cond is None else cond
    b = as_columns(b, is_vector)
    x, rank, s = routines.lstsq("lstsq", a, b, cond=float(cond))
    r = b - a @ x
    residues = total(real(conj(r) * r), (r.ndim - 2,))[..., 0, :]
    return LstsqResult(from_columns(x, is_vector), from_columns(residues, is_vector), rank, s)


def _pseudoinverse(a: Any, cond: float | None) -> Any:
    """The identity is the smaller of the two that would do."""
    m, n = a.shape[-2:]
    if m > n:
        return adjoint(lstsq(adjoint(a), identity(n, a), cond).x)
    return lstsq(a, identity(m, a), cond).x


def _size(xp: Any, inverse: Any) -> Any:
    """A^+ A^+H can leave the range, so this much of it is moved onto the residual."""
    size = matrix_norm(constant(inverse), keepdims=True)
    return xp.where(size > 0, size, 1)


def _jvp(xp: Any, tangents: Any, result: Any, a: Any, b: Any, *, cond: Any) -> tuple[Any, ...]:
    (da, db), is_vector = tangents, b.ndim == 1
    x, inverse, ds = as_columns(result.x, is_vector), _pseudoinverse(a, cond), None
    r = as_columns(b, is_vector) - a @ x
    change = add(as_columns(db, is_vector), None if da is None else -(da @ x))
    dx = inverse @ change
    if da is not None:
        # A^+ A^+H dA^H r + (I - A^+ A) dA^H A^+H x
        free = adjoint(da) @ (adjoint(inverse) @ x)
        size = _size(xp, inverse)
        tilt = adjoint(inverse / size) @ (adjoint(da) @ (r * size))
        dx = dx + inverse @ (tilt - a @ free) + free
        u, _, vh = svd(a, full_matrices=False)
        ds = xp.sum(real(conj(u) * (da @ adjoint(vh))), axis=-2)
    of_residues = xp.sum(real(conj(r) * change), axis=-2) * 2
    return from_columns(dx, is_vector), from_columns(of_residues, is_vector), None, ds


def _vjp(xp: Any, wanted: Any, g: Any, result: Any, a: Any, b: Any, *, cond: Any) -> Any:
    is_vector, in_a, in_b = b.ndim == 1, None, None
    x, gx = as_columns(result.x, is_vector), as_columns(g.x, is_vector)
    r = as_columns(b, is_vector) - a @ x
    if gx is not None:
        inverse = _pseudoinverse(a, cond)
        in_b = adjoint(inverse) @ gx
        if wanted[0]:
            free, size = gx - adjoint(a) @ in_b, _size(xp, inverse)
            in_a = (r * size) @ adjoint(inverse / size @ in_b) + (adjoint(inverse) @ x) @ adjoint(
                free
            )
    if g.residues is not None:
        in_b = add(in_b, r * (as_columns(g.residues, is_vector)[..., None, :] * 2))
    if wanted[0]:
        in_a = add(in_a, product(in_b, -adjoint(x)))
    if wanted[0] and g.s is not None:
        u, _, vh = svd(a, full_matrices=False)
        in_a = add(in_a, (u * g.s[..., None, :]) @ vh)
    return in_a, xp.zeros_like(b) if in_b is None else from_columns(in_b, is_vector)


_lstsq = operation("lstsq", _prepare, _forward, _jvp, _vjp)


def lstsq(a: ArrayLike, b: ArrayLike, cond: float | None = None) -> LstsqResult:
    """Solve linear least-squares problems of any rank.

    ``x = A^+ @ b, with A^+ the pseudoinverse of a``

    Among the `x` that minimise the norm of ``b - a @ x``, that is the one of least norm.

    Parameters
    ----------
    a : array
        Of shape (..., m, n) and any rank, and finite.
    b : array
        One vector of shape (m,), or matrices of shape (..., m, k). The batch axes broadcast.
    cond : float, optional
        Singular values up to `cond` times the largest count as zero. By default it is max(m, n)
        times the machine's precision.

    Returns
    -------
    x, residues, rank, s : array
        The solution, the squared norm of each column of ``b - a @ x``, and the rank and singular
        values of `a`. No shape depends on the values.

    Special values
    --------------
    A matrix that is not finite raises `LinAlgError`, except on PyTorch and JAX; see
    `docs/linalg.md`. Any rank is allowed.

    Notes
    -----
    It rests on the singular value decomposition of the array's own library. NumPy arrays take
    LAPACK's solver if `b` has few columns, and PyTorch and JAX take their pseudoinverse. All other
    cases apply the factors U, S and Vh directly. The signature follows SciPy.

    Derivatives
    -----------
    ``A^+ (db - dA x) + A^+ A^+H dA^H r + (I - A^+ A) dA^H A^+H x``, with r = b - A x. That holds
    for changes of `a` that keep its rank, and takes singular values that `cond` cuts off to be
    exactly zero.

    References
    ----------
    - SciPy documentation, ``scipy.linalg.lstsq``.
    - Higham (2002), Accuracy and Stability of Numerical Algorithms, 2nd edition, chapter 20.
    - Golub and Pereyra (1973), "The differentiation of pseudo-inverses and nonlinear least squares
      problems whose variables separate", SIAM Journal on Numerical Analysis 10(2), 413-432.

    Examples
    --------
    >>> x, residues, rank, s = lstsq([[1, 1], [1, 1]], [1, 3])
    >>> x.round(12).tolist(), float(residues.round(12)), int(rank)
    ([1.0, 1.0], 2.0, 1)
    """
    result: LstsqResult = _lstsq(a, b, cond=cond)
    return result
