"""Tables of the incomplete beta function."""

from collections.abc import Iterator

from flint import arb, fmpq_poly

from . import emit
from .fit import Target

UNIFORM_TERMS = 14


def _uniform_coefficients() -> list[fmpq_poly]:
    """Return those of s / u(s) in s, as polynomials in d.

    u = s + ... solves u u' = s (1 + d u - (1 - d^2) u^2 / 4).
    """
    zero, one, d = fmpq_poly([0]), fmpq_poly([1]), fmpq_poly([0, 1])
    u, square = [zero, one], [zero, zero, one]
    for n in range(2, UNIFORM_TERMS + 2):
        square.append((d * u[n - 1] - (1 - d * d) * square[n - 1] / 4) * 2 / (n + 1))
        u.append((square[n + 1] - sum((u[k] * u[n + 1 - k] for k in range(2, n)), zero)) / 2)
    inverse = [one]
    for n in range(1, UNIFORM_TERMS + 1):
        inverse.append(-sum((u[k + 1] * inverse[n - k] for k in range(1, n + 1)), zero))
    return inverse


def tables() -> Iterator[str]:
    width = UNIFORM_TERMS // 2 + 1
    rows = [
        emit.literals(arb(f[n % 2 + 2 * k]) for k in range(width))
        for n, f in enumerate(_uniform_coefficients())
    ]
    yield (
        "// Row n is f_n of incomplete_beta/uniform.h, in d^2, and over d if n is odd.\n"
        f"XS_TABLE double BETA_UNIFORM[][{width}] = {emit.braces(rows)};"
    )
    curve = Target(lambda u: (u.log1p() / u - 1) / u, 0, 1)
    yield emit.rational("LOG1P_CURVE", "(log(1 + u) - u) / u^2.", curve, (6, 6), "double")
