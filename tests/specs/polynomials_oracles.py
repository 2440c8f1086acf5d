"""The classical polynomials and their derivatives, from Arb's own functions."""

from flint import acb, arb

from xspecial._functions.polynomials import _kinds as kinds

from .spec import ball

HALF = arb(0.5)
# Jacobi's exponents for the Chebyshev polynomials T, U, V and W.
CHEBYSHEV = [(-HALF, -HALF), (HALF, HALF), (-HALF, HALF), (HALF, -HALF)]


def _is_whole(n):
    return n.is_exact() and n.is_integer()


def _jacobi(n, a, b, t):
    if _is_whole(n):
        return t.jacobi_p(n, a, b) if n >= 0 else arb(0)
    series = acb((1 - t) / 2).hypgeom_2f1(-n, n + a + b + 1, a + 1, regularized=True)
    return series * (n + a + 1).gamma() * (n + 1).rgamma()


def _gegenbauer(n, a, t):
    if _is_whole(n):
        return t.gegenbauer_c(n, a) if n >= 0 else arb(0)
    series = acb((1 - t) / 2).hypgeom_2f1(-n, n + 2 * a, a + HALF, regularized=True)
    return series * (a + HALF).gamma() * (2 * a).rgamma() * (n + 2 * a).gamma() * (n + 1).rgamma()


def _laguerre(n, a, t):
    if _is_whole(n):
        return t.laguerre_l(n, a) if n >= 0 else arb(0)
    series = acb(t).hypgeom_1f1(-n, a + 1, regularized=True)
    return series * (n + a + 1).gamma() * (n + 1).rgamma()


def _normalised(n, a, b, t, r):
    """The r-th derivative of F(-n, n + a + b + 1; a + 1; (1 - t) / 2), which is 1 at t = 1."""
    if _is_whole(n) and n < 0:
        n = -n - a - b - 1
    factor = (-n).rising(r) * (n + a + b + 1).rising(r) / (a + 1).rising(r) / (-2) ** r
    if factor.is_zero() or (_is_whole(n) and n < 0):
        return arb(0)
    if _is_whole(n):
        return (
            factor
            * _jacobi(n - r, a + r, b + r, t)
            / (a + r + 1).rising(n - r)
            * (n - r + 1).gamma()
        )
    return factor * acb((1 - t) / 2).hypgeom_2f1(r - n, n + a + b + 1 + r, a + 1 + r)


def _exponents(family, a, b):
    if family <= kinds.CHEBYSHEV_W:
        return CHEBYSHEV[family]
    special = {kinds.GEGENBAUER: (a - HALF, a - HALF), kinds.MONIC_JACOBI: (a - b, b - 1)}
    return (arb(0), arb(0)) if family == kinds.LEGENDRE else special.get(family, (a, b))


def _in_variable(family, r, n, a, b, t):
    """DLMF 18.7(i) relates the families, and 18.9(iii) gives their derivatives."""
    if family in (kinds.HERMITE, kinds.HERMITE_NORM):
        unit = arb(1) if family == kinds.HERMITE else HALF.sqrt()
        value = (t * unit).hermite_h(n - r) if n >= r else arb(0)
        return value * (n - r + 1).rising(r) * (2 * unit) ** r * unit**n
    if family == kinds.LAGUERRE:
        return (-1) ** r * _laguerre(n - r, a + r, t)
    if family == kinds.GEGENBAUER:
        return 2**r * a.rising(r) * _gegenbauer(n - r, a + r, t)
    alpha, beta = _exponents(family, a, b)
    if family <= kinds.LEGENDRE:
        at_one = {kinds.CHEBYSHEV_U: n + 1, kinds.CHEBYSHEV_W: 2 * n + 1}.get(family, 1)
        return at_one * _normalised(n, alpha, beta, t, r)
    value = (n + alpha + beta + 1).rising(r) / 2**r * _jacobi(n - r, alpha + r, beta + r, t)
    return value * (n + 1).gamma() / (n + a).rising(n) if family == kinds.MONIC_JACOBI else value


def _variable(kind, x):
    """Return t and dt/dx."""
    if kind & kinds.SHIFTED:
        return 2 * ball(x) - 1, 2
    return (ball(x) / 2, HALF) if kind & kinds.HALVED else (ball(x), 1)


def polynomial(kind, n, a, b, x, in_x=0, moving=None):
    """A derivative in x, or the slope of that in the operand `moving`: n, a or b, from 0."""
    operands = [arb(n), arb(a), arb(b)]
    if moving is not None:
        step = arb(2) ** -70

        def moved(h):
            return polynomial(
                kind, *(v + h * (k == moving) for k, v in enumerate(operands)), x, in_x
            )

        return (moved(step) - moved(-step)) / (2 * step)
    t, rate = _variable(kind, x)
    doubled = 2 if kind == kinds.CHEBYSHEV_T + kinds.HALVED else 1
    return _in_variable(kind % kinds.SHIFTED, in_x, *operands, t) * rate**in_x * doubled


def _wavelength(kind, n, a, b, x):
    """Over 2 pi: the root of A / C, for the differential equation A y'' + B y' + C y = 0."""
    family, (t, rate), n = kind % kinds.SHIFTED, _variable(kind, x), arb(n)
    if family == kinds.LAGUERRE:
        ratio = t / (abs(n) + 1)
    elif family in (kinds.HERMITE, kinds.HERMITE_NORM):
        ratio = 1 / (n + 1) / (2 if family == kinds.HERMITE else 1)
    else:
        ratio = (1 - t * t) / (abs(n * (n + sum(_exponents(family, arb(a), arb(b))) + 1)) + 1)
    return abs(ratio).upper().sqrt() / rate


def amplitude(kind, n, a, b, x, in_x=0):
    """hypot(f, f' / w), with the local wavenumber w."""
    value, slope = (abs(polynomial(kind, n, a, b, x, r)) for r in (in_x, in_x + 1))
    return abs(acb(value, slope * _wavelength(kind, n, a, b, x)))
