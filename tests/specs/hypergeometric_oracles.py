"""The hypergeometric functions and their derivatives, in Arb."""

import math

from flint import acb, acb_series, arb, ctx

# Enough for any sum of three doubles.
EXACT_BITS = 2400


def _point(z):
    """Return z as a ball, and whether to conjugate the result. The cut is below in Arb."""
    if not isinstance(z, complex):
        return acb(z), False
    above = math.copysign(1, z.imag) > 0
    return acb(z.real, -abs(z.imag)), above


def _degree(*uppers):
    return min((-int(x.unique_fmpz()) for x in uppers if x.is_integer() and x <= 0), default=None)


def _polynomial(uppers, c, z, degree):
    term = total = acb(1)
    for n in range(degree):
        term *= math.prod(x + n for x in uppers) * z / ((c + n) * (n + 1))
        total += term
    return total


def _series(a, c, x):
    """Kummer's series as it stands. Arb bounds what it leaves out."""
    size, bits = float(x.real), ctx.prec
    peak = size + math.sqrt(size * abs(float(a))) + max(0, -float(c))
    return x.hypgeom([a], [c], n=int(peak + math.sqrt(3 * peak * bits) + bits / 2))


def limit(c, z):
    return z.hypgeom_0f1(c)


def kummer(a, c, z):
    if (degree := _degree(a)) is not None:
        return _polynomial([a], c, z, degree)
    if z.real < 0 < c - a:
        with ctx.workprec(EXACT_BITS + ctx.prec):
            a, z = c - a, -z
        return kummer(a, c, z) / z.exp()
    # Arb's own choice of method can end in slow quadrature.
    if a > 0 and c > 0 and z.imag == 0 and 100 < z.real < 2e4 and a + c > 200:
        return _series(a, c, z)
    return z.hypgeom_1f1(a, c)


def gauss(a, b, c, z):
    if (degree := _degree(a, b)) is not None:
        return _polynomial([a, b], c, z, degree)
    with ctx.workprec(EXACT_BITS + ctx.prec):
        gaps = {"ab": a - b, "ac": a - c, "bc": b - c, "abc": a + b - c}
    return z.hypgeom_2f1(a, b, c, **{name: gap.is_integer() for name, gap in gaps.items()})


def tricomi(a, c, z):
    with ctx.workprec(EXACT_BITS + ctx.prec):
        gap, b, mirror = c - round(float(c)), a - c + 1, 2 - c
    x = float(z.real)
    if not 0 < abs(gap) < 2**-20 or not 0 < x < 1500 or _degree(a, b) is not None:
        return z.hypgeom_u(a, c)
    # Beside a whole c, Arb's own method is slow. This is DLMF 13.2.42, with the bits that it loses.
    lost = 1.5 * (x - float(abs(gap).log())) + 6 * math.sqrt(x * (abs(float(a)) + abs(float(c))))
    with ctx.workprec(ctx.prec + int(lost)):
        regular = (1 - c).gamma() * b.rgamma() * _series(a, c, z)
        return regular + (c - 1).gamma() * a.rgamma() * z ** (1 - c) * _series(b, mirror, z)


def derivative(function, orders, *operands):
    """Return a derivative of any order in the argument, and at most the first in one parameter."""
    *parameters, z = operands
    point, conjugates = _point(z)

    def in_argument(*moved):
        *uppers, c = moved
        n = orders[-1]
        rise = math.prod((x.rising(n) for x in uppers), start=arb(1))
        if rise == 0:
            return acb(0)
        rise = rise * (-1) ** n if function is tricomi else rise / c.rising(n)
        with ctx.workprec(EXACT_BITS + ctx.prec):
            raised = [x + n for x in moved]
        return rise * function(*raised, point)

    if any(orders[:-1]):
        # The step shrinks as the precision grows, so what it misses stays below the radius.
        k = list(orders).index(1)
        gaps = [abs(x - round(x)) for x in parameters if x % 1]
        bits = ctx.prec // 2 + 16 - min([0, *(math.frexp(gap)[1] for gap in gaps)])
        step = arb(2) ** -bits
        with ctx.workprec(EXACT_BITS + bits):
            rows = [
                [arb(x) + sign * step * (j == k) for j, x in enumerate(parameters)]
                for sign in (1, -1)
            ]
        with ctx.workprec(ctx.prec + 3 * bits):
            value = (in_argument(*rows[0]) - in_argument(*rows[1])) / (2 * step)
    else:
        value = in_argument(*map(arb, parameters))
    if not isinstance(z, complex):
        return value.real
    return value.conjugate() if conjugates else value


def log_derivative(orders, a, c, x):
    """Return the same of the logarithm of Kummer's function, in one operand alone."""
    if sum(orders) < 2:
        value = derivative(kummer, (0, 0, 0), a, c, x)
        return derivative(kummer, orders, a, c, x) / value if any(orders) else value.log()
    n = ctx.cap = orders[-1] + 1
    terms = [derivative(kummer, (0, 0, k), a, c, x) / math.factorial(k) for k in range(n)]
    return acb_series(terms, prec=n).log()[n - 1].real * math.factorial(n - 1)
