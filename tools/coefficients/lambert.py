"""Tables of Lambert's W. The headers of lambert/ derive the forms fitted here."""

from collections.abc import Iterator

from flint import arb

from . import emit
from .fit import Target

BRANCH_REACH = 0.1875  # in sqrt(x + 1/e)


def _from_root(root: arb) -> arb:
    """Return 1 + W at x = root^2 - 1/e, on the lower branch if the root is negative."""
    return (root * root - arb(-1).exp()).lambertw(-int(root < 0)) + 1


def _upper_guess(largest: float) -> Target:
    def scale(s: arb) -> arb:
        w = _from_root(s.expm1() / 2) - 1
        return min(max(abs(w).mid(), arb(2) ** -5), (w + 1).mid() if w < 0 else w + 1) / s

    return Target(lambda s: _from_root(s.expm1() / 2) / s, 0.3, largest, scale, 2, samples=100)


def _lower_guess(largest: float) -> Target:
    def above(q: arb) -> arb:
        return -1 - (-(-1 - q * q).exp()).lambertw(-1)

    return Target(lambda q: above(q) / q - q, 0.2, largest, lambda q: above(q) / q, 2, samples=60)


def _branch_series(count: int) -> list[arb]:
    """Return v / p, where v + log(1 - v) = -p^2 / 2. The terms follow from v v' = p (1 - v)."""
    a = [arb(0), arb(1)]
    for n in range(2, count + 1):
        a.append(-a[n - 1] / (n + 1) - sum(a[k] * a[n + 1 - k] for k in range(2, n)) / arb(2))
    return a[1:]


def tables() -> Iterator[str]:
    yield f"constexpr double BRANCH_REACH = {BRANCH_REACH};"
    branch = Target(lambda p: _from_root(p) / p, -BRANCH_REACH, BRANCH_REACH, samples=60)
    for ctype, suffix, upper, lower, degree in (
        ("float", "F32", (45.1, 2), (10.2, 1), 8),
        ("double", "F64", (355.6, 6), (27.3, 3), 19),
    ):
        yield emit.words(f"INVERSE_E_WORDS_{suffix}", arb(-1).exp(), 2, ctype)
        meaning = (
            "(1 + W(x)) / s, s = log(1 + 2 sqrt(x + 1/e)); the error is relative to W or 1 + W."
        )
        degrees = upper[1], upper[1]
        yield emit.rational(
            f"UPPER_GUESS_{suffix}", meaning, _upper_guess(upper[0]), degrees, ctype
        )
        meaning = "-(1 + W(x) + q^2) / q on the branch -1, q^2 = -1 - log(-x)."
        degrees = lower[1], lower[1] + 1
        yield emit.rational(
            f"LOWER_GUESS_{suffix}", meaning, _lower_guess(lower[0]), degrees, ctype
        )
        meaning = "(1 + W(x)) / p, p = sqrt(x + 1/e), which is negative on the branch -1."
        yield emit.polynomial(f"BRANCH_{suffix}", meaning, branch, degree, ctype)
    meaning = "(1 + w) / p, where w + log(-w) = -1 - p^2 / 2."
    yield emit.table("BRANCH_TAYLOR", meaning, _branch_series(20))
