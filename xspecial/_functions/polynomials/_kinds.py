"""Sends a polynomial to its kernels. They all share those of integer degrees and of derivatives."""

from typing import Any

import numpy as np

from ..._core.libraries import SEQUENCES
from ..._dispatch import elementwise
from ..._rules import Partials

# As in _kernels/polynomials/kind.h.
CHEBYSHEV_T, CHEBYSHEV_U, CHEBYSHEV_V, CHEBYSHEV_W, LEGENDRE, HERMITE, HERMITE_NORM = range(7)
LAGUERRE, GEGENBAUER, JACOBI, MONIC_JACOBI = range(7, 11)
SHIFTED, HALVED = 16, 32


def _is_of_integers(n: Any) -> bool:
    n = getattr(n, "given", n) if hasattr(n, "intercept") else n
    if isinstance(n, int):
        return abs(n) <= 2**53
    dtype = getattr(np.asarray(n) if isinstance(n, SEQUENCES) else n, "dtype", None)
    return dtype.kind in "iu" if isinstance(dtype, np.dtype) else "int" in str(dtype).lower()


class KindRule:
    """The rule of one kind of polynomial, from a kernel that takes the kind and two parameters."""

    def __init__(self, name: str, kind: int, parameters: tuple[str, ...], kernel: str) -> None:
        self.kind, self.lacking = kind, (0,) * (2 - len(parameters))
        self.operands = "_kind", "n", *(*parameters, "_a", "_b")[:2], "x"
        self.partials = Partials(name, *self.operands, kernel=kernel)

    def __call__(self, position: int, *operands: Any) -> Any:
        *leading, x = operands
        place = 4 if position == len(leading) else position + 1
        return self.partials(place, self.kind, *leading, *self.lacking, x)


class Polynomial:
    """f(out, n, x, *parameters).

    A degree of an integer dtype stays exact and takes no part in promotion. Its kernel has no
    hypergeometric function, so a GPU compiles it much sooner.
    """

    def __init__(self, name: str, kind: int, *parameters: str) -> None:
        rule = KindRule(name, kind, parameters, "polynomial")
        in_steps = Partials(name, *rule.operands, kernel="polynomial_step")
        self.kind, self.lacking = kind, rule.lacking
        self.of_floats = elementwise(name, "n", *parameters, "x", derivative=rule)
        self.of_integers = elementwise(
            name, *rule.operands, kernel="polynomial_step", derivative=in_steps
        )

    def __call__(self, out: Any, n: Any, x: Any, *parameters: Any) -> Any:
        if _is_of_integers(n):
            return self.of_integers(self.kind, n, *parameters, *self.lacking, x, out)
        return self.of_floats(n, *parameters, x, out)
